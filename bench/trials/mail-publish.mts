import { setTimeout as sleep } from 'node:timers/promises';
import { setSubscribers } from '../../test/mail/subscribers.mts';
import { unfinishedOf } from '../contestants/task-manager.mts';
import { median } from '../statistics.mts';
import { bootMailSite } from './mail-site.mts';
import { untilCommitted } from './tally.mts';
import type { Figures, Trial } from './trial.mts';

const WARM_UP_ROUNDS = 10;
const ROUNDS = 30;
const REST_MS = 20;

/** Publishes that notify take turns with plain ones. Each send is cancelled once it is timed. */
export async function measure({ database, count }: Trial): Promise<Figures> {
  const { strapi, tasks, setNotifying, publish, findSend } = await bootMailSite(database);
  await setSubscribers(strapi, count);
  const [plain, notifying]: [number[], number[]] = [[], []];

  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    for (const samples of [plain, notifying]) {
      await setNotifying(samples === notifying);
      // A change of triggers is read by the next save, which is not one that counts.
      await strapi.documents('api::note.note').create({ data: { text: 'Saved' } });
      await sleep(REST_MS);
      const tookMs = await publish();
      if (round >= 0) samples.push(tookMs);
    }
    await tasks.cancel(await findSend());
    await untilCommitted(() => unfinishedOf(tasks));
  }
  return { plainMs: median(plain), notifyingMs: median(notifying) };
}
