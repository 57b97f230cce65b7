import { Checkbox, Flex, LinkButton } from '@strapi/design-system';
import { Plus } from '@strapi/icons';
import { Layouts, Page, SearchInput } from '@strapi/strapi/admin';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { useTasks, type Task, type TasksQuery } from '../../api/tasks';
import { ClassFilter, SiteFilter, UrlFilter } from '../../components/FilterSelect';
import { useWayBack } from '../../components/links';
import { ListTable } from '../../components/ListTable';
import { RefreshButton } from '../../components/RefreshButton';
import { RunDueButton, StoppedBanner, TimerButtons } from '../../components/RunnerControls';
import { useAllowed } from '../../hooks/useAllowed';
import { useListQuery } from '../../hooks/useListQuery';
import { useLiveUpdates } from '../../hooks/useLiveUpdates';
import { useText } from '../../hooks/useText';
import { paths, withQuery } from '../../paths';
import { BulkActions } from './BulkActions';
import { HeldTasksBanner } from './HeldTasksBanner';
import { TaskRow } from './TaskRow';

const statuses = [
  'running',
  'late',
  'failing',
  'scheduled',
  'enabled',
  'disabled',
  'held',
] as const;

function useTasksQuery(): TasksQuery {
  const { site, page, pageSize, filter } = useListQuery();
  // Strapi's table and search box write these two into the URL.
  const [sort, direction] = filter('sort')?.split(':') ?? [];
  return {
    site,
    page,
    pageSize,
    search: filter('_q'),
    taskClass: filter('taskClass'),
    status: statuses.find((status) => status === filter('status')),
    sort,
    direction: direction?.toLowerCase(),
  };
}

export function TasksPage(): ReactNode {
  const text = useText();
  const { may } = useAllowed();
  const state = useWayBack();
  const query = useTasksQuery();
  const { currentData: reply, error } = useTasks(query, useLiveUpdates());

  const [selectedIds, setSelectedIds] = useState<string[]>([]);
  const rows = reply?.data ?? [];
  const selected = rows.filter(({ documentId }) => selectedIds.includes(documentId));

  function checkbox(label: string, tasks: Task[]): ReactNode {
    const ids = tasks.map(({ documentId }) => documentId);
    const ticked = ids.filter((id) => selectedIds.includes(id)).length;
    const others = selected.map(({ documentId }) => documentId).filter((id) => !ids.includes(id));
    return (
      (may('edit-tasks') || may('execute-tasks')) && (
        <Checkbox
          aria-label={label}
          checked={ticked > 0 && (ticked === ids.length || 'indeterminate')}
          onCheckedChange={() =>
            setSelectedIds(ticked === ids.length ? others : [...others, ...ids])
          }
        />
      )
    );
  }

  const newTask = withQuery(paths.newTask, { site: query.site, taskClass: query.taskClass });
  const newTaskButton = (variant: 'default' | 'secondary'): ReactNode =>
    may('edit-tasks') && (
      <LinkButton tag={Link} to={newTask} state={state} variant={variant} startIcon={<Plus />}>
        {text('tasks.new')}
      </LinkButton>
    );

  return (
    <Page.Main>
      <Page.Title>{text('tasks.title')}</Page.Title>
      <Layouts.Header
        title={text('tasks.title')}
        subtitle={
          reply ? text('tasks.count', { count: reply.meta.pagination.total }) : text('list.loading')
        }
        primaryAction={newTaskButton('default')}
      />
      <Layouts.Action
        startActions={
          // As wide as its row, so that long buttons move down instead of squeezing the filters.
          <Flex gap={2} wrap="wrap" width="max-content" maxWidth="100%">
            <SearchInput label={text('tasks.search')} placeholder={text('list.search')} />
            <SiteFilter />
            <UrlFilter
              name="status"
              label={text('filter.status')}
              choices={statuses.map((value) => ({ value, label: text(`status.${value}`) }))}
            />
            <ClassFilter />
          </Flex>
        }
        endActions={
          <>
            <RunDueButton />
            <TimerButtons />
            <RefreshButton />
          </>
        }
      />
      <Layouts.Content>
        <HeldTasksBanner />
        <StoppedBanner />
        {selected.length > 0 && <BulkActions tasks={selected} onDone={() => setSelectedIds([])} />}
        <ListTable
          selectAll={checkbox(text('tasks.selectAll'), rows)}
          columns={[
            { label: text('tasks.column.name'), sortBy: 'name' },
            { label: text('tasks.column.schedule') },
            { label: text('tasks.column.nextRun'), sortBy: 'nextRunAt' },
            { label: text('tasks.column.lastOutcome') },
            { label: text('field.enabled') },
          ]}
          reply={reply}
          error={error}
          empty={{ content: text('tasks.empty'), action: newTaskButton('secondary') }}
        >
          {(task) => (
            <TaskRow
              key={task.documentId}
              task={task}
              checkbox={checkbox(text('tasks.select', { name: task.name }), [task])}
            />
          )}
        </ListTable>
      </Layouts.Content>
    </Page.Main>
  );
}
