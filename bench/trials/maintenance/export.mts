import type { Figures, Trial } from '../trial.mts';
import { addArticles, ARTICLE } from './content.mts';
import { atTwoSizes, bootWorker, timeJob } from './two-sizes.mts';

export async function measure(trial: Trial): Promise<Figures> {
  const site = await bootWorker(trial);
  return atTwoSizes(trial.count, async (size, before) => {
    await addArticles(site, before, size, false);
    return timeJob(site, 'core::export', { contentType: ARTICLE }, { rows: size });
  });
}
