import { setTimeout as sleep } from 'node:timers/promises';
import { setSubscribers } from '../../test/mail/subscribers.mts';
import { Operator } from '../databases/operator.mts';
import { perSecond } from '../statistics.mts';
import { bootMailSite } from './mail-site.mts';
import type { Figures, Trial } from './trial.mts';

const POLL_MS = 100;

/** From the publish to the end of its send: first to a fifth of the subscribers, then to all. */
export async function measure({ database, count }: Trial): Promise<Figures> {
  const { strapi, tasks, sink, setNotifying, publish, findSend } = await bootMailSite(database);
  await setNotifying(true);

  async function send(subscribers: number): Promise<{ rate: number; megabytes: number }> {
    await setSubscribers(strapi, subscribers);
    await new Operator(database).analyze();
    const startedAt = performance.now();
    await publish();
    const id = await findSend();
    let megabytes = 0;
    while (!(await tasks.getJob(id))!.finishedAt) {
      megabytes = Math.max(megabytes, process.memoryUsage.rss() / 1e6);
      await sleep(POLL_MS);
    }
    const rate = perSecond(subscribers, startedAt);
    await sink.call('verify', subscribers);
    return { rate, megabytes };
  }

  const few = await send(Math.ceil(count / 5));
  const { rate, megabytes } = await send(count);
  return { rate, addedMegabytes: megabytes - few.megabytes };
}
