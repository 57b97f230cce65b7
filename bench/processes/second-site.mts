// Another instance of the site, on the same database.
import { setTimeout as sleep } from 'node:timers/promises';
import type { EnqueueOptions, TaskManager } from '../../server/index.ts';
import type { DatabaseSettings } from '../../test/support/databases.mts';
import { bootOurs, JOB } from '../contestants/task-manager.mts';
import { machineTime } from '../trials/machine-time.mts';
import { fill, payloadOf } from '../trials/payloads.mts';
import { notify, serve } from './remote.mts';

let tasks: TaskManager;

const calls = {
  async boot(database: DatabaseSettings, taskClass = JOB, jobMs = 0): Promise<void> {
    ({ tasks } = await bootOurs(database));
    tasks.define<{ index: number }>({
      name: taskClass,
      async run({ params }) {
        await sleep(jobMs);
        notify(params.index);
      },
    });
  },
  start: (): Promise<void> => tasks.start(),
  stop: (): Promise<void> => tasks.stop(),
  enqueueStamped: (index: number): Promise<unknown> =>
    tasks.enqueue(JOB, { ...payloadOf(index), sentAt: machineTime() }),
  enqueueBacklog: (taskClass: string, count: number, options: EnqueueOptions): Promise<void> =>
    fill(count, (payloads) =>
      tasks.enqueueMany(
        taskClass,
        payloads.map((payload) => ({ ...payload, isBacklog: true })),
        options,
      ),
    ),
};
export type SecondSite = typeof calls;
serve(calls);
