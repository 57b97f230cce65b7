import { setTimeout as sleep } from 'node:timers/promises';
import { bootSite } from '../../test/support/site.mts';
import { unfinishedOf } from '../contestants/task-manager.mts';
import { median, percentile } from '../statistics.mts';
import { ARTICLE, asEditor, countLive, seedArticles } from './articles.mts';
import { untilCommitted } from './tally.mts';
import { type Figures, type Trial, warmUpFor } from './trial.mts';

/** A prime, so that the schedules do not keep step with the timer's interval. */
const APART_MS = 73;
const SCHEDULING_MS = 40;

/** Schedules through the Content Manager's route, on a site with the default configuration. */
export async function measure({ database, count }: Trial): Promise<Figures> {
  const site = await bootSite({ database, listen: true });
  const [request, total] = [await asEditor(site), warmUpFor(count) + count];
  const documentIds = await seedArticles(site, total);

  const firstAt = Date.now() + 500 + total * SCHEDULING_MS;
  for (const [index, documentId] of documentIds.entries()) {
    const body = { documentIds: [documentId], publish: new Date(firstAt + index * APART_MS) };
    await request('PUT', `/task-manager/publishing/${ARTICLE}`, body);
  }
  await sleep(firstAt + total * APART_MS + 500 - Date.now());
  await untilCommitted(() => unfinishedOf(site.tasks));
  if ((await countLive(site)) !== total) throw new Error('Not all entries went live');

  const { results } = await site.tasks.listJobs({ pageSize: Math.min(count, 1000) });
  const after = (moment: 'startedAt' | 'finishedAt'): number[] =>
    results.map((job) => job[moment]!.getTime() - job.scheduledAt!.getTime());
  const delays = after('startedAt');
  if (Math.min(...delays) < 0) throw new Error('A publish started early');
  return {
    medianMs: median(delays),
    p99Ms: percentile(delays, 99),
    liveMs: median(after('finishedAt')),
  };
}
