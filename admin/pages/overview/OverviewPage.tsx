import { Layouts, Page } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { useCapacity } from '../../api/insight';
import { Banner } from '../../components/Banner';
import { FilterSelect, SiteFilter } from '../../components/FilterSelect';
import { RefreshButton } from '../../components/RefreshButton';
import { StoppedBanner } from '../../components/RunnerControls';
import { Stack } from '../../components/Section';
import { useAllowed } from '../../hooks/useAllowed';
import { useListQuery } from '../../hooks/useListQuery';
import { useLiveUpdates } from '../../hooks/useLiveUpdates';
import { useReason } from '../../hooks/useServerText';
import { useText } from '../../hooks/useText';
import { ActivityCards } from './ActivityCards';
import { NoWorkerBanner, QueuesCard, WorkersCard } from './CapacityCards';
import { TimelineCard } from './TimelineCard';

const periods = ['hour', 'day', 'week'] as const;

export function OverviewPage(): ReactNode {
  const text = useText();
  const reasonFor = useReason();
  const { may } = useAllowed();
  const { site, filter, setFilters } = useListQuery();
  const period = periods.find((name) => name === filter('period')) ?? 'day';
  const { data: capacity, error } = useCapacity(
    { site },
    { ...useLiveUpdates(), skip: !may('read-jobs') },
  );

  return (
    <Page.Main>
      <Page.Title>{text('overview.title')}</Page.Title>
      <Layouts.Header title={text('overview.title')} subtitle={text('overview.subtitle')} />
      <Layouts.Action
        startActions={
          <>
            <SiteFilter />
            <FilterSelect
              label={text('period.label')}
              value={period}
              choices={periods.map((value) => ({ value, label: text(`period.${value}`) }))}
              onChange={(value) => setFilters({ period: value })}
            />
          </>
        }
        endActions={<RefreshButton />}
      />
      <Layouts.Content>
        <StoppedBanner />
        {error && <Banner variant="danger">{reasonFor(error)}</Banner>}
        {capacity && <NoWorkerBanner queues={capacity.queues} />}
        <Stack>
          {may('read-jobs') && <ActivityCards site={site} period={period} />}
          {may('read-tasks') && (
            <TimelineCard key={`${site} ${period}`} site={site} period={period} />
          )}
          {capacity && <QueuesCard queues={capacity.queues} />}
          {capacity && <WorkersCard workers={capacity.workers} />}
        </Stack>
      </Layouts.Content>
    </Page.Main>
  );
}
