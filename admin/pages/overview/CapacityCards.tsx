import { Button } from '@strapi/design-system';
import type { ReactNode } from 'react';
import { useIntl } from 'react-intl';
import { usePauseQueue, type Capacity } from '../../api/insight';
import { useRunner } from '../../api/runner';
import { Banner } from '../../components/Banner';
import { QuietLink } from '../../components/links';
import { PlainTable } from '../../components/PlainTable';
import { Card, Quiet } from '../../components/Section';
import { StateBadge } from '../../components/StateBadge';
import { RelativeTime } from '../../components/Time';
import { useAllowed } from '../../hooks/useAllowed';
import { useListQuery } from '../../hooks/useListQuery';
import { useOutcomeNotice } from '../../hooks/useOutcomeNotice';
import { useText } from '../../hooks/useText';
import { paths, withQuery } from '../../paths';

type Queue = Capacity['queues'][number];

export function NoWorkerBanner({ queues }: Pick<Capacity, 'queues'>): ReactNode {
  const text = useText();
  const { formatList } = useIntl();
  const { data: status } = useRunner();
  // With the other runners a worker comes and goes, so only jobs that are left waiting are news.
  const expectsWorkers = status?.runner === 'timer' || status?.runner === 'process';
  const unserved = queues.filter(
    ({ workers, isPaused, dueSince }) => workers === 0 && !isPaused && (expectsWorkers || dueSince),
  );
  if (!status || status.stopped || unserved.length === 0) return null;

  const names = formatList(unserved.map(({ name }) => name));
  return (
    <Banner variant="danger">{text('queues.noWorker', { count: unserved.length, names })}</Banner>
  );
}

export function QueuesCard({ queues }: Pick<Capacity, 'queues'>): ReactNode {
  const text = useText();
  const { site } = useListQuery();
  const mayPause = useAllowed().mayEverywhere('manage-jobs');

  function cellsOf(queue: Queue): ReactNode[] {
    const { name, isPaused, isHeld, workers, dueSince } = queue;
    const condition = isPaused ? 'paused' : workers > 0 ? 'active' : 'noWorker';
    const jobs = (state: 'waiting' | 'running', isCapped = false): ReactNode => (
      <QuietLink to={withQuery(paths.jobs, { site, queue: name, state })}>
        {text('list.number', { count: queue[state], isCapped })}
      </QuietLink>
    );
    return [
      name,
      <StateBadge key="state" state={isHeld ? 'held' : condition} />,
      jobs('waiting', queue.isCapped),
      jobs('running'),
      dueSince ? <RelativeTime value={dueSince} /> : text('list.nothing'),
      mayPause && !isHeld && <PauseButton queue={queue} />,
    ];
  }

  const columns = (
    ['job.queue', 'job.state', 'state.waiting', 'state.running', 'queues.dueSince'] as const
  ).map((key) => text(key));
  return (
    <Card title={text('queues.title')}>
      <PlainTable
        columns={[...columns, '']}
        rows={queues.map((queue) => ({ key: queue.name, cells: cellsOf(queue) }))}
      />
    </Card>
  );
}

function PauseButton({ queue: { name, isPaused } }: { queue: Queue }): ReactNode {
  const text = useText();
  const notify = useOutcomeNotice();
  const [request, { isLoading }] = usePauseQueue();
  const action = isPaused ? 'resume' : 'pause';
  return (
    <Button
      variant={isPaused ? 'secondary' : 'tertiary'}
      disabled={isLoading}
      onClick={() =>
        notify(request({ name, action }), () => text(`queues.did.${action}`, { name }))
      }
    >
      {text(`queues.${action}`)}
    </Button>
  );
}

export function WorkersCard({ workers }: Pick<Capacity, 'workers'>): ReactNode {
  const text = useText();
  const { formatList, formatNumber } = useIntl();
  const rows = workers.map(({ id, name, queues, running, startedAt }) => ({
    key: id,
    cells: [
      name,
      queues ? formatList(queues, { style: 'narrow' }) : text('filter.all'),
      formatNumber(running),
      <RelativeTime key="started" value={startedAt} />,
    ],
  }));
  const columns = (['job.worker', 'queues.title', 'state.running', 'job.startedAt'] as const).map(
    (key) => text(key),
  );
  return (
    <Card title={text('workers.title')}>
      {rows.length > 0 ? (
        <PlainTable columns={columns} rows={rows} />
      ) : (
        <Quiet>{text('workers.none')}</Quiet>
      )}
    </Card>
  );
}
