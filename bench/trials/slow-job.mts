import { setTimeout as sleep } from 'node:timers/promises';
import { bootOurs, JOB, unfinishedOf } from '../contestants/task-manager.mts';
import { Operator } from '../databases/operator.mts';
import { fill, type Payload } from './payloads.mts';
import { Tally, untilCommitted } from './tally.mts';
import type { Figures, Trial } from './trial.mts';

/** The slow job ends once the others are committed, or after this long if they wait for it. */
const SLOW_MS = 10_000;

/** The time until every fast job is committed, with a slow job of their class in their midst. */
export async function measure({ database, count }: Trial): Promise<Figures> {
  const { tasks } = await bootOurs(database);
  const [operator, tally] = [new Operator(database), new Tally()];
  const released = Promise.withResolvers<void>();
  let slowIndex = -1;
  tasks.define<Payload>({
    name: JOB,
    async run({ params }) {
      tally.record(params.index);
      if (params.index === slowIndex) await Promise.race([released.promise, sleep(SLOW_MS)]);
    },
  });

  async function drain(slowJobs: 0 | 1): Promise<number> {
    slowIndex = slowJobs ? Math.floor(count / 2) : -1;
    const allRan = tally.expect(count);
    await operator.tidy();
    await fill(count, (payloads) => tasks.enqueueMany(JOB, payloads));
    await operator.analyze();
    const startedAt = performance.now();
    await tasks.start();
    await allRan;
    await untilCommitted(async () => (await unfinishedOf(tasks)) - slowJobs);
    const elapsedMs = performance.now() - startedAt;
    if (slowJobs) released.resolve();
    await tasks.stop();
    tally.verify();
    return elapsedMs;
  }

  // A whole drain, or the later one would gain from warmer code.
  await drain(0);
  const [aloneMs, besideMs] = [await drain(0), await drain(1)];
  return { aloneMs, besideMs, addedPercent: (besideMs / aloneMs - 1) * 100 };
}
