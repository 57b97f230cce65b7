import { setTimeout as sleep } from 'node:timers/promises';
import { bootOurs, JOB, unfinishedOf } from '../contestants/task-manager.mts';
import { startRemote } from '../processes/remote.mts';
import type { SecondSite } from '../processes/second-site.mts';
import { median, percentile } from '../statistics.mts';
import { machineTime } from './machine-time.mts';
import type { Payload } from './payloads.mts';
import { Tally, untilCommitted } from './tally.mts';
import { type Figures, type Trial, warmUpFor } from './trial.mts';

const REST_MS = 12;

/** From the call of `enqueue` in one instance to the first line of the handler in another. */
export async function measure({ database, count }: Trial): Promise<Figures> {
  const { tasks } = await bootOurs(database);
  const [tally, total] = [new Tally(), warmUpFor(count) + count];
  const delays: number[] = [];
  tasks.define<Payload & { sentAt: number }>({
    name: JOB,
    async run({ params }) {
      delays[params.index] = machineTime() - params.sentAt;
      tally.record(params.index);
    },
  });
  await tasks.start();
  const sender = startRemote<SecondSite>('second-site.mts');
  await sender.call('boot', database);

  const allRan = tally.expect(total);
  for (let index = 0; index < total; index++) {
    await sleep(REST_MS);
    await sender.call('enqueueStamped', index);
  }
  await allRan;
  await untilCommitted(() => unfinishedOf(tasks));
  await sender.end();
  tally.verify();
  const measured = delays.slice(-count);
  return { medianMs: median(measured), p99Ms: percentile(measured, 99) };
}
