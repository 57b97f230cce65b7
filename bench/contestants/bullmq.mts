import { createPostgresBackend, type Job, Queue, Worker } from 'bullmq';
import type { Payload } from '../trials/payloads.mts';
import { CONCURRENCY, type Contestant, POOL_SIZE, type Setting } from './contestant.mts';

/** It has no setting for speed but the concurrency, and so no tuned variant. */
export async function open({ database, keep, handle }: Setting): Promise<Contestant> {
  const isPostgres = database.client === 'postgres';
  const connection = {
    ...database.connection,
    ...(isPostgres && { max: POOL_SIZE, migrate: true }),
  };
  // Its types tie each backend to its own options; both take the same calls.
  const backend = (isPostgres ? createPostgresBackend : undefined) as undefined;
  const defaultJobOptions = { removeOnComplete: keep === 'failures' };
  const queue = new Queue('bench', { connection, defaultJobOptions }, backend);
  await queue.waitUntilReady();

  const processor = async (job: Job<Payload>): Promise<void> => handle(job.data);
  let worker: Worker<Payload>;
  return {
    enqueue: (payload) => queue.add('bench', payload),
    enqueueMany: (payloads) => queue.addBulk(payloads.map((data) => ({ name: 'bench', data }))),
    start() {
      worker = new Worker('bench', processor, { connection, concurrency: CONCURRENCY }, backend);
      return worker.on('error', console.error).waitUntilReady();
    },
    stop: () => worker.close(),
    unfinished: () => queue.getJobCountByTypes('waiting', 'active', 'delayed', 'failed'),
  };
}
