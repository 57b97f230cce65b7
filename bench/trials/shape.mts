import { randomBytes } from 'node:crypto';
import { bootOurs, JOB, unfinishedOf } from '../contestants/task-manager.mts';
import { Operator } from '../databases/operator.mts';
import { perSecond } from '../statistics.mts';
import { batchesOf, type Payload } from './payloads.mts';
import { Tally, untilCommitted } from './tally.mts';
import { type Figures, type Trial, warmUpFor } from './trial.mts';

export interface Shape {
  payloadBytes?: number;
  /** Every job with this period fails its first attempt, and is retried at once. */
  failEvery?: number;
  queues?: number;
}

/** A drain with a record a job, of work that is less tidy than a no-op. */
export async function measure({
  database,
  count,
  payloadBytes,
  failEvery,
  queues,
}: Trial & Shape): Promise<Figures> {
  const { tasks } = await bootOurs(database);
  const [operator, tally] = [new Operator(database), new Tally()];
  tasks.define<Payload>({
    name: JOB,
    backoff: () => 0,
    async run({ params, job }) {
      if (failEvery && params.index % failEvery === 0 && job.attempt === 1)
        throw new Error('Try again');
      tally.record(params.index);
    },
  });
  // Random, so that no database compresses it away.
  const padded = (payload: Payload): object =>
    payloadBytes
      ? { ...payload, body: randomBytes(payloadBytes * 0.75).toString('base64') }
      : payload;

  async function drain(jobs: number): Promise<number> {
    const allRan = tally.expect(jobs);
    let turn = 0;
    for (const batch of batchesOf(jobs, Math.min(500, Math.ceil(jobs / (queues ?? 1))))) {
      const queue = queues ? `queue-${turn++ % queues}` : 'default';
      await tasks.enqueueMany(JOB, batch.map(padded), { queue });
    }
    await operator.analyze();
    const startedAt = performance.now();
    await tasks.start();
    await allRan;
    await untilCommitted(() => unfinishedOf(tasks));
    const rate = perSecond(jobs, startedAt);
    await tasks.stop();
    tally.verify();
    return rate;
  }

  await drain(warmUpFor(count));
  return { rate: await drain(count) };
}
