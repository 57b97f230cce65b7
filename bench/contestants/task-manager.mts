import type { TaskManager } from '../../server/index.ts';
import type { DatabaseSettings } from '../../test/support/databases.mts';
import { bootSite, type TestSite } from '../../test/support/site.mts';
import type { Payload } from '../trials/payloads.mts';
import { CONCURRENCY, type Contestant, type Setting } from './contestant.mts';

export const JOB = 'app::bench';

/** The concurrency is all the tuning that we get. Jobs wait until `tasks.start()`. */
export function bootOurs(database: DatabaseSettings, { listen = false } = {}): Promise<TestSite> {
  const config = { runner: 'external', queues: { default: { concurrency: CONCURRENCY } } };
  return bootSite({ database, listen, config });
}

export async function unfinishedOf(tasks: TaskManager): Promise<number> {
  const { waiting, running, failed } = await tasks.counts();
  return waiting + running + failed;
}

export async function open({ database, keep, handle }: Setting): Promise<Contestant> {
  const { tasks } = await bootOurs(database);
  tasks.define<Payload>({ name: JOB, keep, run: async ({ params }) => handle(params) });
  return {
    enqueue: (payload) => tasks.enqueue(JOB, payload),
    enqueueMany: (payloads) => tasks.enqueueMany(JOB, payloads),
    start: () => tasks.start(),
    stop: () => tasks.stop(),
    unfinished: () => unfinishedOf(tasks),
  };
}
