import { Box, Combobox, ComboboxOption } from '@strapi/design-system';
import { useDebounce } from '@strapi/strapi/admin';
import { useState, type ReactNode } from 'react';
import { useCapacity } from '../../api/insight';
import type { JobFilter } from '../../api/jobs';
import { useTasks } from '../../api/tasks';
import { ClassFilter, SiteFilter, UrlFilter } from '../../components/FilterSelect';
import { useAllowed } from '../../hooks/useAllowed';
import { useListQuery } from '../../hooks/useListQuery';
import { useText } from '../../hooks/useText';
import { TimeFilter } from './TimeFilter';

const states = ['waiting', 'running', 'succeeded', 'failed', 'cancelled', 'skipped'] as const;

export function useJobFilter(): JobFilter {
  const { site, filter } = useListQuery();
  const time = (name: string): string | undefined =>
    new Date(filter(name) ?? NaN).toJSON() ?? undefined;
  return {
    site,
    state: states.find((state) => state === filter('state')),
    taskId: filter('taskId'),
    taskClass: filter('taskClass'),
    queue: filter('queue'),
    from: time('from'),
    to: time('to'),
  };
}

export function JobFilters({ taskName }: { taskName: string | null | undefined }): ReactNode {
  const text = useText();
  const { may } = useAllowed();
  const { from, to } = useJobFilter();
  const { data: capacity } = useCapacity({});
  return (
    <>
      <SiteFilter />
      <UrlFilter
        name="state"
        label={text('job.state')}
        choices={states.map((value) => ({ value, label: text(`state.${value}`) }))}
      />
      <ClassFilter />
      <UrlFilter
        name="queue"
        label={text('job.queue')}
        choices={capacity?.queues.map(({ name }) => ({ value: name, label: name })) ?? []}
      />
      <TimeFilter from={from} to={to} />
      {may('read-tasks') && <TaskFilter taskName={taskName} />}
    </>
  );
}

function TaskFilter({ taskName }: { taskName: string | null | undefined }): ReactNode {
  const text = useText();
  const { site, filter, setFilters } = useListQuery();
  const [typed, setTyped] = useState('');
  const search = useDebounce(typed.slice(0, 100), 200);
  const { data: found } = useTasks({ site, search, page: 1, pageSize: 20 });

  const chosen = filter('taskId');
  const names = new Map(found?.data.map(({ documentId, name }) => [documentId, name]));
  if (chosen && !names.has(chosen)) names.set(chosen, taskName ?? text('jobs.oneTask'));

  return (
    <Box width="20rem">
      <Combobox
        // It keeps the text that it had for a value, even once that has a name.
        key={chosen && names.get(chosen)}
        size="S"
        autocomplete="none"
        aria-label={text('job.task')}
        placeholder={text('filter.chosen', { label: text('job.task'), choice: text('filter.all') })}
        clearLabel={text('form.clear')}
        noOptionsMessage={() => text('tasks.empty')}
        value={chosen ?? ''}
        onInputChange={(event) => setTyped(event.target.value)}
        onChange={(taskId) => setFilters({ taskId: taskId || undefined })}
        onClear={() => setFilters({ taskId: undefined })}
      >
        {[...names].map(([documentId, name]) => (
          <ComboboxOption key={documentId} value={documentId}>
            {name}
          </ComboboxOption>
        ))}
      </Combobox>
    </Box>
  );
}
