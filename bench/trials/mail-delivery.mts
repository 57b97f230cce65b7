import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { setSubscribers } from '../../test/mail/subscribers.mts';
import { Operator } from '../databases/operator.mts';
import { perSecond } from '../statistics.mts';
import { bootMailSite } from './mail-site.mts';
import type { Figures, Trial } from './trial.mts';

const POLL_MS = 100;
/** How far a send has come when what it holds is measured. */
const LATE_IN_SEND = 0.8;

setFlagsFromString('--expose-gc');
const collectGarbage: () => void = runInNewContext('gc');

/**
 * From the publish to the end of its send: first to a fifth of the subscribers, then to all.
 * Resident memory also shows how far V8 lets garbage grow, which rises with the time under load.
 */
export async function measure({ database, count }: Trial): Promise<Figures> {
  const { strapi, tasks, sink, setNotifying, publish, findSend } = await bootMailSite(database);
  await setNotifying(true);

  async function send(subscribers: number): Promise<Record<'rate' | 'held' | 'peak', number>> {
    await setSubscribers(strapi, subscribers);
    await new Operator(database).analyze();
    const startedAt = performance.now();
    await publish();
    const id = await findSend();
    let [held, peak] = [0, 0];
    for (let hasEnded = false; !hasEnded;) {
      await sleep(POLL_MS);
      const { progress, finishedAt } = (await tasks.getJob(id))!;
      hasEnded = finishedAt !== null;
      peak = Math.max(peak, process.memoryUsage.rss() / 1e6);
      if (held || (progress?.done ?? 0) < subscribers * LATE_IN_SEND) continue;
      collectGarbage();
      const { heapUsed, external } = process.memoryUsage();
      held = (heapUsed + external) / 1e6;
    }
    const rate = perSecond(subscribers, startedAt);
    await sink.call('verify', subscribers);
    return { rate, held, peak };
  }

  const few = await send(Math.ceil(count / 5));
  const { rate, held, peak } = await send(count);
  return { rate, addedHeld: held - few.held, addedPeak: peak - few.peak };
}
