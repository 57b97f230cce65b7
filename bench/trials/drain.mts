import { type Entrant, openContestant } from '../contestants/contestant.mts';
import { Operator } from '../databases/operator.mts';
import { perSecond } from '../statistics.mts';
import { fill } from './payloads.mts';
import { Tally, untilCommitted } from './tally.mts';
import { type Figures, type Trial, warmUpFor } from './trial.mts';

/** From the start of the worker to the commit of the last outcome. */
export async function measure(trial: Trial & Entrant): Promise<Figures> {
  const [operator, tally] = [new Operator(trial.database), new Tally()];
  const queue = await openContestant({
    ...trial,
    operator,
    handle: ({ index }) => tally.record(index),
  });

  async function drain(count: number): Promise<number> {
    const allRan = tally.expect(count);
    await fill(count, queue.enqueueMany);
    await operator.analyze();
    const startedAt = performance.now();
    await queue.start();
    await allRan;
    await untilCommitted(queue.unfinished);
    const rate = perSecond(count, startedAt);
    await queue.stop();
    tally.verify();
    return rate;
  }

  await drain(warmUpFor(trial.count));
  const value = await drain(trial.count);
  await queue.close?.();
  return { value };
}
