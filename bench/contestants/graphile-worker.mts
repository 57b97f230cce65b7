import { Logger, makeWorkerUtils, run, type Runner } from 'graphile-worker';
import pg from 'pg';
import type { Payload } from '../trials/payloads.mts';
import { CONCURRENCY, type Contestant, POOL_SIZE, type Setting } from './contestant.mts';

const TUNED = { localQueue: { size: 2000 }, completeJobBatchDelay: 10, failJobBatchDelay: 10 };

export async function open({ database, variant, operator, handle }: Setting): Promise<Contestant> {
  // It listens on a pooled connection, where the others open one beside their pool.
  const pgPool = new pg.Pool({ ...database.connection, max: POOL_SIZE + 1 });
  pgPool.on('error', console.error).on('connect', (client) => client.on('error', console.error));
  const options = {
    pgPool,
    logger: new Logger(() => () => {}),
    noHandleSignals: true,
    preset: { worker: { concurrentJobs: CONCURRENCY, ...(variant === 'tuned' && TUNED) } },
  };
  const producer = await makeWorkerUtils(options);
  await producer.migrate();

  const taskList = { bench: async (payload: unknown) => handle(payload as Payload) };
  let runner: Runner;
  return {
    enqueue: (payload) => producer.addJob('bench', payload),
    enqueueMany: (payloads) =>
      producer.addJobs(payloads.map((payload) => ({ identifier: 'bench', payload }))),
    start: async () => (runner = await run({ ...options, taskList, parsedCronItems: [] })),
    stop: () => runner.stop(),
    // It deletes a job that succeeded.
    unfinished: () => operator.count('graphile_worker._private_jobs'),
  };
}
