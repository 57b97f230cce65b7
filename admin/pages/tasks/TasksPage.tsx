import { LinkButton } from '@strapi/design-system';
import { Plus } from '@strapi/icons';
import { Layouts, Page } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router-dom';
import { useTasks } from '../../api/tasks';
import { ListTable } from '../../components/ListTable';
import { RefreshButton } from '../../components/RefreshButton';
import { SiteFilter } from '../../components/SiteFilter';
import { useAllowed } from '../../hooks/useAllowed';
import { useListQuery } from '../../hooks/useListQuery';
import { useLiveUpdates } from '../../hooks/useLiveUpdates';
import { useText } from '../../hooks/useText';
import { paths } from '../../paths';
import { HeldTasksBanner } from './HeldTasksBanner';
import { RunnerButtons, StoppedTimerBanner } from './RunnerControls';
import { TaskRow } from './TaskRow';

export function TasksPage(): ReactNode {
  const text = useText();
  const allowed = useAllowed();
  const { search } = useLocation();
  const [query] = useListQuery();
  const { currentData: reply, error, refetch } = useTasks(query, useLiveUpdates());

  const newTaskButton = (variant: 'default' | 'secondary'): ReactNode =>
    allowed.editTasks && (
      <LinkButton tag={Link} to={paths.newTask + search} variant={variant} startIcon={<Plus />}>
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
        startActions={<SiteFilter />}
        endActions={
          <>
            {allowed.controlRunner && <RunnerButtons site={query.site} />}
            <RefreshButton onClick={refetch} />
          </>
        }
      />
      <Layouts.Content>
        <HeldTasksBanner />
        <StoppedTimerBanner />
        <ListTable
          columns={[
            text('tasks.column.name'),
            text('site.label'),
            text('tasks.column.schedule'),
            text('tasks.column.nextRun'),
            text('tasks.column.lastOutcome'),
          ]}
          reply={reply}
          error={error}
          empty={{ content: text('tasks.empty'), action: newTaskButton('secondary') }}
        >
          {(task) => <TaskRow key={task.documentId} task={task} />}
        </ListTable>
      </Layouts.Content>
    </Page.Main>
  );
}
