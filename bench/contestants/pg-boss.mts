import { PgBoss } from 'pg-boss';
import type { Payload } from '../trials/payloads.mts';
import { CONCURRENCY, type Contestant, POOL_SIZE, type Setting } from './contestant.mts';

const TUNED = {
  batchSize: 500,
  burstWhenBatchFull: true,
  // The shortest that it allows, so that a job which a short batch left behind waits least.
  pollingIntervalSeconds: 0.5,
  notifyPollingIntervalSeconds: 0.5,
};

export async function open({ database, variant, operator, handle }: Setting): Promise<Contestant> {
  const isTuned = variant === 'tuned';
  const boss = new PgBoss({ ...database.connection, max: POOL_SIZE, useListenNotify: isTuned });
  boss.on('error', console.error);
  await boss.start();
  await boss.createQueue('bench', { notify: isTuned });

  const options = { localConcurrency: CONCURRENCY, ...(isTuned && TUNED) };
  return {
    enqueue: (payload) => boss.send('bench', payload),
    enqueueMany: (payloads) =>
      boss.insert(
        'bench',
        payloads.map((data) => ({ data })),
      ),
    start: () =>
      boss.work<Payload>('bench', options, async (jobs) => {
        for (const job of jobs) handle(job.data);
      }),
    stop: () => boss.offWork('bench', { wait: true }),
    unfinished: () => operator.count('pgboss.job', `name = 'bench' and state <> 'completed'`),
  };
}
