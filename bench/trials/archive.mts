import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { bootSite } from '../../test/support/site.mts';
import { Operator } from '../databases/operator.mts';
import { startRemote } from '../processes/remote.mts';
import type { Visitor } from '../processes/visitor.mts';
import { percentile, perSecond } from '../statistics.mts';
import { ARTICLE, countLive, seedArticles } from './articles.mts';
import { type Figures, type Trial, warmUpFor } from './trial.mts';

const REQUEST_EVERY_MS = 100;

setFlagsFromString('--expose-gc');
const collectGarbage: () => void = runInNewContext('gc');

/** A tenth of the entries and then all, while a visitor reads another content type. */
export async function measure({ database, count }: Trial): Promise<Figures> {
  const site = await bootSite({ database, listen: true });
  const { strapi, tasks, url } = site;
  const [operator, visitor] = [new Operator(database), startRemote<Visitor>('visitor.mts')];
  const { accessKey } = await strapi
    .service('admin::api-token')
    .create({ name: 'bench', type: 'read-only', lifespan: null });

  async function archive(entries: number): Promise<Figures> {
    await seedArticles(site, entries, { live: true });
    await operator.tidy();
    await operator.analyze();
    await visitor.call('start', `${url}/api/notes`, accessKey, REQUEST_EVERY_MS);
    const params = { contentType: ARTICLE, action: 'unpublish', olderThanDays: 30 };
    const [startedAt, { id }] = [performance.now(), await tasks.enqueue('core::archive', params)];
    let peak = 0;
    async function until(share: number): Promise<void> {
      for (;;) {
        await sleep(100);
        peak = Math.max(peak, process.memoryUsage.rss() / 1e6);
        const { finishedAt, progress } = (await tasks.getJob(id))!;
        if (finishedAt || (progress?.done ?? 0) > entries * share) return;
      }
    }

    // Late in the run, but before its end lets go of whatever it has gathered.
    await until(0.8);
    const apiMs = percentile(await visitor.call('stop'), 99);
    collectGarbage();
    const held = process.memoryUsage().heapUsed / 1e6;
    await until(Infinity);
    const rate = perSecond(entries, startedAt);
    if ((await countLive(site)) > 0) throw new Error('Some entries are still live');
    return { rate, peak, held, apiMs };
  }

  await archive(warmUpFor(count));
  const [small, large] = [await archive(Math.ceil(count / 10)), await archive(count)];
  await visitor.end();
  return {
    smallRate: small.rate!,
    largeRate: large.rate!,
    slowerPercent: (small.rate! / large.rate! - 1) * 100,
    heldMegabytes: large.held! - small.held!,
    peakMegabytes: large.peak! - small.peak!,
    apiMs: large.apiMs!,
  };
}
