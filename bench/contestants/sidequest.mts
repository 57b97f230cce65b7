import { readFileSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Sidequest } from 'sidequest';
import type { Payload } from '../trials/payloads.mts';
import { CONCURRENCY, type Contestant, POOL_SIZE, type Setting } from './contestant.mts';
import { BenchJob } from './sidequest-job.mts';

/** No hop to a process or a thread, and no nap of 100 ms whenever every slot is taken. */
const TUNED = { fork: false, runner: 'inline', jobPollingInterval: 1 } as const;

function followRuns(file: string, handle: Setting['handle']): void {
  writeFileSync(file, '');
  process.env.BENCH_RUNS_FILE = file;
  let seen = 0;
  watch(file, () => {
    const lines = readFileSync(file, 'utf8').split('\n').slice(seen, -1);
    seen += lines.length;
    for (const line of lines) handle(JSON.parse(line));
  });
}

export async function open({
  database,
  folder,
  variant,
  operator,
  handle,
}: Setting): Promise<Contestant> {
  if (variant === 'tuned') BenchJob.handle = handle;
  else followRuns(join(folder, 'runs'), handle);

  const config = { connection: database.connection, pool: { min: 0, max: POOL_SIZE } };
  await Sidequest.start({
    backend: { driver: '@sidequest/mysql-backend', config },
    // Started now and paused, so that the clock does not include its fork.
    queues: [{ name: 'default', concurrency: CONCURRENCY, state: 'paused' }],
    maxConcurrentJobs: CONCURRENCY,
    logger: { level: 'error' },
    dashboard: { enabled: false },
    ...(variant === 'tuned' && TUNED),
  });

  const enqueue = (payload: Payload): Promise<unknown> =>
    Sidequest.build(BenchJob).enqueue(payload);
  return {
    enqueue,
    enqueueMany: (payloads) => Promise.all(payloads.map(enqueue)),
    start: () => Sidequest.queue.activate('default'),
    stop: () => Sidequest.queue.pause('default'),
    close: () => Sidequest.stop(),
    unfinished: () => operator.count('sidequest_jobs', `state <> 'completed'`),
  };
}
