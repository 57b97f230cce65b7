import { Button } from '@strapi/design-system';
import { Layouts, Page } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { useJobs } from '../../api/jobs';
import { Banner } from '../../components/Banner';
import { ListTable } from '../../components/ListTable';
import { RefreshButton } from '../../components/RefreshButton';
import { StoppedBanner } from '../../components/RunnerControls';
import { useListQuery } from '../../hooks/useListQuery';
import { useLiveUpdates } from '../../hooks/useLiveUpdates';
import { useText } from '../../hooks/useText';
import { JobFilters, useJobFilter } from './JobFilters';
import { JobRow } from './JobRow';
import { MatchingButton } from './MatchingButton';
import { useBulkWork } from './useBulkWork';

export function JobsPage(): ReactNode {
  const text = useText();
  const filter = useJobFilter();
  const work = useBulkWork();
  const { page, pageSize, filter: fromUrl, setFilters } = useListQuery();
  const effort = fromUrl('effort') === 'thorough' ? 'thorough' : undefined;
  // A thorough search may read millions of rows, which is not to be repeated every few seconds.
  const live = useLiveUpdates(effort && 0);
  const { currentData: reply, error } = useJobs({ ...filter, page, pageSize, effort }, live);

  const count = reply?.meta.pagination.total ?? 0;
  const isExact = !reply?.meta.isCapped && !reply?.meta.isPartial;
  const searchAll = (
    <Button variant="tertiary" onClick={() => setFilters({ effort: 'thorough' })}>
      {text('jobs.searchAll')}
    </Button>
  );

  return (
    <Page.Main>
      <Page.Title>{text('jobs.title')}</Page.Title>
      <Layouts.Header
        title={text('jobs.title')}
        subtitle={reply ? text('jobs.count', { count, isExact }) : text('list.loading')}
        primaryAction={
          <MatchingButton work={work} filter={filter} count={count} isExact={isExact} />
        }
      />
      <Layouts.Action
        startActions={<JobFilters taskName={reply?.data[0]?.taskName} />}
        endActions={<RefreshButton />}
      />
      <Layouts.Content>
        <StoppedBanner />
        {reply?.meta.isPartial && (
          <Banner variant="primary" action={searchAll}>
            {text('jobs.partial')}
          </Banner>
        )}
        <ListTable
          columns={[
            { label: text('jobs.column.job') },
            { label: text('job.state') },
            { label: text('job.queue') },
            { label: text('time.label') },
            { label: text('job.duration') },
          ]}
          reply={reply}
          error={error}
          empty={{ content: text('jobs.empty') }}
        >
          {(job) => <JobRow key={job.id} job={job} />}
        </ListTable>
      </Layouts.Content>
    </Page.Main>
  );
}
