import type { EnqueueOptions } from '../../server/index.ts';
import { bootOurs, JOB } from '../contestants/task-manager.mts';
import { Operator } from '../databases/operator.mts';
import { startRemote } from '../processes/remote.mts';
import type { SecondSite } from '../processes/second-site.mts';
import { median, perSecond } from '../statistics.mts';
import { fill, type Payload } from './payloads.mts';
import { Tally } from './tally.mts';
import type { Figures, Trial } from './trial.mts';

type Backlog = 'waiting' | 'future' | 'paused' | 'unknown';
export type Burden = Backlog | 'stale-statistics' | 'long-transaction';

const BACKLOG_JOBS = 1_000_000;
const HOUR_MS = 3_600_000;
/** The measured jobs' `runAt`, which puts each backlog before or behind them. */
const DUE_AT = Date.now() - HOUR_MS;
const BACKLOGS: Record<Backlog, [taskClass: string, EnqueueOptions]> = {
  waiting: [JOB, { runAt: DUE_AT + 1 }],
  future: [JOB, { runAt: DUE_AT + 24 * HOUR_MS }],
  paused: [JOB, { runAt: DUE_AT - 1, queue: 'paused' }],
  unknown: ['app::elsewhere', { runAt: DUE_AT - 1 }],
};

/**
 * The same drains without the burden and with it. They keep no records, whose cost would hide
 * that of the claims. The clock stops at the last handler, as `counts()` slows with a backlog.
 */
export async function measure({
  database,
  count,
  scale,
  runs,
  burden,
}: Trial & { burden: Burden }): Promise<Figures[]> {
  const { tasks } = await bootOurs(database);
  const [operator, tally] = [new Operator(database), new Tally()];
  tasks.define<Payload & { isBacklog?: true }>({
    name: JOB,
    keep: 'failures',
    run: async ({ params }) => void (params.isBacklog || tally.record(params.index)),
  });

  async function drain({ analyze = true } = {}): Promise<{ rate: number; peak: number }> {
    const allRan = tally.expect(count);
    await operator.tidy();
    await fill(count, (payloads) => tasks.enqueueMany(JOB, payloads, { runAt: DUE_AT }));
    if (analyze) await operator.analyze();
    let peak = 0;
    const sample = (): void => void (peak = Math.max(peak, process.memoryUsage.rss() / 1e6));
    const sampler = setInterval(sample, 20);
    const startedAt = performance.now();
    await tasks.start();
    await allRan;
    const rate = perSecond(count, startedAt);
    clearInterval(sampler);
    sample();
    await tasks.stop();
    tally.verify();
    return { rate, peak };
  }

  async function impose(): Promise<void> {
    if (burden === 'stale-statistics') return operator.freezeStatistics();
    if (burden === 'long-transaction') return operator.holdTransactionOpen();
    if (burden === 'paused') await tasks.pause('paused');
    // Another process knows the unknown class, and keeps the filling out of this one's memory.
    const [taskClass, options] = BACKLOGS[burden];
    const filler = startRemote<SecondSite>('second-site.mts');
    await filler.call('boot', database, taskClass);
    await filler.call('enqueueBacklog', taskClass, Math.ceil(BACKLOG_JOBS * scale), options);
    await filler.end();
  }

  // A whole drain, or the later ones would gain from warmer code.
  await drain();
  const free = await Array.fromAsync({ length: runs }, () => drain());
  await impose();
  const analyze = burden !== 'stale-statistics';
  const burdened = await Array.fromAsync({ length: runs }, () => drain({ analyze }));

  const [freeRate, freePeak] = [
    median(free.map((run) => run.rate)),
    median(free.map((run) => run.peak)),
  ];
  return burdened.map(({ rate, peak }, run) => ({
    freeRate: free[run]!.rate,
    rate,
    lostPercent: (1 - rate / freeRate) * 100,
    addedMegabytes: peak - freePeak,
  }));
}
