import { Flex, IconButton, Typography } from '@strapi/design-system';
import { ChevronLeft, ChevronRight } from '@strapi/icons';
import { Fragment, useState, type ReactNode } from 'react';
import { useIntl } from 'react-intl';
import { styled } from 'styled-components';
import { useTimeline, type PeriodQuery, type Timeline } from '../../api/insight';
import { QuietLink, useWayBack } from '../../components/links';
import { Card, Quiet } from '../../components/Section';
import { RelativeTime } from '../../components/Time';
import { useLiveUpdates } from '../../hooks/useLiveUpdates';
import { useReason } from '../../hooks/useServerText';
import { useText } from '../../hooks/useText';
import { paths } from '../../paths';

const TASKS_SHOWN = 10;
const TICKS = [0, 0.25, 0.5, 0.75, 1];

const Rows = styled.div`
  display: grid;
  grid-template-columns: fit-content(24rem) 11rem 1fr;
  align-items: center;
  column-gap: ${({ theme }) => theme.spaces[4]};
`;

const Track = styled.div`
  position: relative;
  height: 3.2rem;
  border-right: 1px solid ${({ theme }) => theme.colors.neutral150};
  background: linear-gradient(
      to right,
      ${({ theme }) => theme.colors.neutral150} 1px,
      transparent 1px
    )
    0 0 / 25% 100%;
`;

const Mark = styled.span`
  position: absolute;
  top: 0.9rem;
  min-width: 5px;
  height: 1.4rem;
  margin-left: -2px;
  border-radius: 3px;
  background: ${({ theme }) => theme.colors.primary600};
`;

const Scale = styled.div`
  position: relative;
  grid-column: 3;
  height: 2rem;

  > * {
    position: absolute;
    white-space: nowrap;
  }
`;

export function TimelineCard(query: PeriodQuery): ReactNode {
  const text = useText();
  const reasonFor = useReason();
  const [page, setPage] = useState(1);
  const { data: timeline, error } = useTimeline(
    { ...query, page, pageSize: TASKS_SHOWN },
    useLiveUpdates(10_000),
  );
  const count = timeline?.total ?? 0;

  const pager = (count > TASKS_SHOWN || page > 1) && (
    <Flex gap={1}>
      <IconButton
        label={text('timeline.sooner')}
        disabled={page === 1}
        onClick={() => setPage(page - 1)}
      >
        <ChevronLeft />
      </IconButton>
      <IconButton
        label={text('timeline.later')}
        disabled={page * TASKS_SHOWN >= count}
        onClick={() => setPage(page + 1)}
      >
        <ChevronRight />
      </IconButton>
    </Flex>
  );
  const hint = timeline
    ? text('timeline.hint', { count, period: query.period })
    : text('list.loading');
  return (
    <Card title={text('timeline.title')} hint={error ? reasonFor(error) : hint} action={pager}>
      {timeline && timeline.tasks.length > 0 && <Tracks timeline={timeline} />}
    </Card>
  );
}

function Tracks({ timeline: { from, to, tasks } }: { timeline: Timeline }): ReactNode {
  const text = useText();
  const state = useWayBack();
  const { formatDate, formatList } = useIntl();
  const [start, length] = [Date.parse(from), Date.parse(to) - Date.parse(from)];
  const written = (time: number | string): string =>
    formatDate(time, { weekday: 'short', hour: 'numeric', minute: '2-digit' });
  const shareOf = (time: string): number => Math.max(0, (Date.parse(time) - start) / length);
  const percent = (share: number): string => `${100 * share}%`;

  return (
    <Rows>
      <Scale aria-hidden>
        {TICKS.map((share) => (
          <span
            key={share}
            style={{ left: percent(share), translate: `-${percent(share % 1 ? 0.5 : share)}` }}
          >
            <Quiet>{share === 0 ? text('timeline.now') : written(start + share * length)}</Quiet>
          </span>
        ))}
      </Scale>
      {tasks.map(({ documentId, name, runs }) => (
        <Fragment key={documentId}>
          <Typography ellipsis style={{ gridColumn: 1 }}>
            <QuietLink to={paths.task(documentId)} state={state}>
              {name}
            </QuietLink>
          </Typography>
          <Quiet>
            <RelativeTime value={runs[0]!.at} />
          </Quiet>
          <Track
            role="img"
            aria-label={text('timeline.runs', {
              runs: formatList(runs.slice(0, 5).map(({ at }) => written(at))),
            })}
          >
            {runs.map(({ at, until }) => (
              <Mark
                key={at}
                title={written(at)}
                style={{
                  left: percent(shareOf(at)),
                  width: `calc(${percent(shareOf(until ?? at) - shareOf(at))} + 5px)`,
                }}
              />
            ))}
          </Track>
        </Fragment>
      ))}
    </Rows>
  );
}
