import type { JobState } from '#server/index';
import { SingleSelect, SingleSelectOption } from '@strapi/design-system';
import { Layouts, Page } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { useJobs } from '../../api/jobs';
import { ListTable } from '../../components/ListTable';
import { RefreshButton } from '../../components/RefreshButton';
import { SiteFilter } from '../../components/SiteFilter';
import { useListQuery } from '../../hooks/useListQuery';
import { useLiveUpdates } from '../../hooks/useLiveUpdates';
import { useText } from '../../hooks/useText';
import { JobModal } from './JobModal';
import { JobRow } from './JobRow';

const states: JobState[] = ['waiting', 'running', 'succeeded', 'failed', 'cancelled', 'skipped'];

export function JobsPage(): ReactNode {
  const text = useText();
  const [search, setSearch] = useSearchParams();
  const [query, setFilter] = useListQuery();
  const state = states.find((name) => name === search.get('state'));
  const { currentData: reply, error, refetch } = useJobs({ ...query, state }, useLiveUpdates());

  const openJobId = search.get('job');
  function showJob(id: string | null): void {
    const next = new URLSearchParams(search);
    if (id) next.set('job', id);
    else next.delete('job');
    setSearch(next, { replace: true });
  }

  const stateFilter = (
    <SingleSelect
      size="S"
      aria-label={text('jobs.column.state')}
      value={state ?? 'all'}
      customizeContent={() =>
        text('jobs.stateFilter', { state: text(state ? `state.${state}` : 'filter.all') })
      }
      onChange={(value) => setFilter('state', value === 'all' ? undefined : String(value))}
    >
      <SingleSelectOption value="all">{text('filter.all')}</SingleSelectOption>
      {states.map((name) => (
        <SingleSelectOption key={name} value={name}>
          {text(`state.${name}`)}
        </SingleSelectOption>
      ))}
    </SingleSelect>
  );

  return (
    <Page.Main>
      <Page.Title>{text('jobs.title')}</Page.Title>
      <Layouts.Header
        title={text('jobs.title')}
        subtitle={
          reply ? text('jobs.count', { count: reply.meta.pagination.total }) : text('list.loading')
        }
      />
      <Layouts.Action
        startActions={
          <>
            <SiteFilter />
            {stateFilter}
          </>
        }
        endActions={<RefreshButton onClick={refetch} />}
      />
      <Layouts.Content>
        <ListTable
          columns={[
            text('jobs.column.job'),
            text('site.label'),
            text('jobs.column.state'),
            text('jobs.column.time'),
            text('jobs.column.duration'),
          ]}
          reply={reply}
          error={error}
          empty={{ content: text('jobs.empty') }}
        >
          {(job) => <JobRow key={job.id} job={job} onOpen={() => showJob(job.id)} />}
        </ListTable>
      </Layouts.Content>
      {openJobId && <JobModal id={openJobId} onClose={() => showJob(null)} />}
    </Page.Main>
  );
}
