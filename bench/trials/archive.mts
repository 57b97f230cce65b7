import { setTimeout as sleep } from 'node:timers/promises';
import { bootSite } from '../../test/support/site.mts';
import { Operator } from '../databases/operator.mts';
import { startRemote } from '../processes/remote.mts';
import type { Visitor } from '../processes/visitor.mts';
import { percentile, perSecond } from '../statistics.mts';
import { ARTICLE, countLive, seedArticles } from './articles.mts';
import { type Figures, type Trial, warmUpFor } from './trial.mts';

const REQUEST_EVERY_MS = 100;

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
    do {
      await sleep(100);
      peak = Math.max(peak, process.memoryUsage.rss() / 1e6);
    } while (!(await tasks.getJob(id))?.finishedAt);
    const rate = perSecond(entries, startedAt);
    const apiMs = percentile(await visitor.call('stop'), 99);
    if ((await countLive(site)) > 0) throw new Error('Some entries are still live');
    return { rate, peak, apiMs };
  }

  await archive(warmUpFor(count));
  const [small, large] = [await archive(Math.ceil(count / 10)), await archive(count)];
  await visitor.end();
  return {
    smallRate: small.rate!,
    largeRate: large.rate!,
    slowerPercent: (small.rate! / large.rate! - 1) * 100,
    addedMegabytes: large.peak! - small.peak!,
    apiMs: large.apiMs!,
  };
}
