import { Operator } from '../../databases/operator.mts';
import { median } from '../../statistics.mts';
import type { Figures, Trial } from '../trial.mts';
import { addArticles, ARTICLE, word } from './content.mts';
import { atTwoSizes, bootWorker, timeJob } from './two-sizes.mts';

const SAMPLES = 9;

/** By the ranks of their words. The word of rank n is in about 6 of every n articles. */
const QUERIES: Record<string, (sample: number) => number[]> = {
  rareMs: (sample) => [5000 + sample],
  middlingMs: (sample) => [200 + sample],
  twoWordsMs: (sample) => [20 + sample, 200 + sample],
  everywhereMs: () => [1],
  twoEverywhereMs: () => [1, 2],
};

export async function measure(trial: Trial): Promise<Figures> {
  const site = await bootWorker(trial);
  const params = { contentTypes: [ARTICLE] };
  const figures = await atTwoSizes(trial.count, async (size, before) => {
    await addArticles(site, before, size, true);
    return timeJob(site, 'core::indexingdocs', { ...params, mode: 'recreate' }, { indexed: size });
  });
  await new Operator(trial.database).analyze();
  figures.unchangedSeconds = (
    await timeJob(site, 'core::indexingdocs', params, { indexed: 0 })
  ).seconds;

  for (const [name, ranksOf] of Object.entries(QUERIES)) {
    const times: number[] = [];
    let found = 0;
    for (let sample = 0; sample < SAMPLES; sample++) {
      const startedAt = performance.now();
      found += (await site.tasks.search(ranksOf(sample).map(word).join(' '))).length;
      times.push(performance.now() - startedAt);
    }
    if (found === 0) throw new Error(`The searches for ${name} found nothing`);
    figures[name] = median(times);
  }
  return figures;
}
