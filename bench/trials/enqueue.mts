import { type Entrant, openContestant } from '../contestants/contestant.mts';
import { Operator } from '../databases/operator.mts';
import { perSecond } from '../statistics.mts';
import { batchesOf, shareOut } from './payloads.mts';
import { type Figures, type Trial, warmUpFor } from './trial.mts';

export interface Calling {
  callers: number;
  /** Jobs in each call. More than one go through the contestant's bulk call. */
  batchSize: number;
}

/** No worker runs, so this is the cost of storing jobs alone. */
export async function measure(trial: Trial & Entrant & Calling): Promise<Figures> {
  const { database, count, callers, batchSize } = trial;
  const queue = await openContestant({ ...trial, operator: new Operator(database), handle() {} });

  async function enqueue(jobs: number): Promise<number> {
    const batches = [...batchesOf(jobs, batchSize)];
    const startedAt = performance.now();
    await shareOut(batches.values(), callers, (batch) =>
      batchSize === 1 ? queue.enqueue(batch[0]!) : queue.enqueueMany(batch),
    );
    return perSecond(jobs, startedAt);
  }

  await enqueue(warmUpFor(count));
  const value = await enqueue(count);
  const [stored, acknowledged] = [await queue.unfinished(), warmUpFor(count) + count];
  if (stored !== acknowledged) throw new Error(`${stored} of ${acknowledged} jobs were stored`);
  return { value };
}
