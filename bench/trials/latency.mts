import { setTimeout as sleep } from 'node:timers/promises';
import { type Entrant, openContestant } from '../contestants/contestant.mts';
import { Operator } from '../databases/operator.mts';
import { median } from '../statistics.mts';
import { payloadOf } from './payloads.mts';
import { Tally, untilCommitted } from './tally.mts';
import { type Figures, type Trial, warmUpFor } from './trial.mts';

/** Longer than any contestant gathers outcomes, so that each job meets an idle worker. */
const REST_MS = 12;

/** From the call of `enqueue` to the first line of the handler, in one process. */
export async function measure(trial: Trial & Entrant): Promise<Figures> {
  const tally = new Tally();
  let started = Promise.withResolvers<number>();
  const queue = await openContestant({
    ...trial,
    operator: new Operator(trial.database),
    handle({ index }) {
      started.resolve(performance.now());
      tally.record(index);
    },
  });
  const total = warmUpFor(trial.count) + trial.count;
  void tally.expect(total);
  await queue.start();

  const delays: number[] = [];
  for (let index = 0; index < total; index++) {
    await sleep(REST_MS);
    started = Promise.withResolvers();
    const calledAt = performance.now();
    await queue.enqueue(payloadOf(index));
    delays.push((await started.promise) - calledAt);
  }
  await untilCommitted(queue.unfinished);
  await queue.stop();
  tally.verify();
  return { value: median(delays.slice(-trial.count)) };
}
