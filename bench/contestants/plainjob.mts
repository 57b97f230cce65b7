import Sqlite from 'better-sqlite3';
import { better, defineQueue, defineWorker, type Job, JobStatus, type Worker } from 'plainjob';
import { CONCURRENCY, type Contestant, type Setting } from './contestant.mts';

const logger = { error: console.error, warn() {}, info() {}, debug() {} };
const UNFINISHED = [JobStatus.Pending, JobStatus.Processing, JobStatus.Failed];

export async function open({ database, variant, handle }: Setting): Promise<Contestant> {
  const connection = new Sqlite(database.connection.filename as string);
  const queue = defineQueue({ connection: better(connection), logger });
  // It has just chosen WAL without a sync at each commit, which a Strapi site does not do.
  if (variant === 'synced') connection.pragma('synchronous = FULL');

  const processor = async (job: Job): Promise<void> => handle(JSON.parse(job.data));
  let workers: Worker[];
  return {
    enqueue: async (payload) => queue.add('bench', payload),
    enqueueMany: async (payloads) => queue.addMany('bench', payloads),
    async start() {
      // A worker runs one job at a time, and its `start` resolves only when it stops.
      workers = Array.from({ length: CONCURRENCY }, () =>
        defineWorker('bench', processor, { queue, logger }),
      );
      for (const worker of workers) void worker.start();
    },
    stop: () => Promise.all(workers.map((worker) => worker.stop())),
    unfinished: async () =>
      UNFINISHED.reduce((sum, status) => sum + queue.countJobs({ status }), 0),
  };
}
