import { Box, Grid, Typography } from '@strapi/design-system';
import { lazy, Suspense, type ReactNode } from 'react';
import { useIntl } from 'react-intl';
import { useActivity, type Activity, type PeriodQuery } from '../../api/insight';
import { Banner } from '../../components/Banner';
import { QuietLink } from '../../components/links';
import { Card, Cell } from '../../components/Section';
import { useDuration } from '../../components/Time';
import { useLiveUpdates } from '../../hooks/useLiveUpdates';
import { useReason } from '../../hooks/useServerText';
import { useText } from '../../hooks/useText';
import { paths, withQuery } from '../../paths';

const ActivityChart = lazy(() => import('./ActivityChart'));

type Endings = Activity['total'];

export function ActivityCards(query: PeriodQuery): ReactNode {
  const text = useText();
  const reasonFor = useReason();
  const duration = useDuration();
  const { formatNumber } = useIntl();
  const { data: activity, error } = useActivity(query, useLiveUpdates(10_000));
  if (error) return <Banner variant="danger">{reasonFor(error)}</Banner>;

  const count = (jobs: number): string =>
    formatNumber(jobs, { notation: jobs < 1e5 ? 'standard' : 'compact' });
  const charts = [
    {
      key: 'throughput',
      color: 'primary600',
      format: count,
      state: undefined,
      measure: (jobs: Endings) => jobs.succeeded + jobs.failed,
    },
    {
      key: 'failures',
      color: 'danger600',
      format: count,
      state: 'failed',
      measure: (jobs: Endings) => jobs.failed,
    },
    {
      key: 'wait',
      color: 'secondary600',
      format: duration,
      state: 'waiting',
      measure: (jobs: Endings) => jobs.waitMs,
    },
  ] as const;

  return (
    <Grid.Root gap={6}>
      {charts.map(({ key, state, ...chart }) => {
        const total = activity ? chart.measure(activity.total) : null;
        const from = state === 'waiting' ? undefined : activity?.steps[0]?.at;
        const figure = (
          <Typography variant="beta" style={{ whiteSpace: 'nowrap' }}>
            <QuietLink to={withQuery(paths.jobs, { site: query.site, state, from })}>
              {total === null ? text('list.nothing') : chart.format(total)}
            </QuietLink>
          </Typography>
        );
        return (
          <Cell key={key} columns={4}>
            <Card title={text(`chart.${key}`)} hint={text(`chart.${key}Hint`)} action={figure}>
              <Box height="16rem">
                <Suspense>
                  {activity && (
                    <ActivityChart activity={activity} name={text(`chart.${key}`)} {...chart} />
                  )}
                </Suspense>
              </Box>
            </Card>
          </Cell>
        );
      })}
    </Grid.Root>
  );
}
