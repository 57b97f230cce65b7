import { createRequire } from 'node:module';
import type { Figures, Trial } from '../trial.mts';
import { Library } from './library.mts';
import { atTwoSizes, bootWorker, timeJob } from './two-sizes.mts';

export async function measure(trial: Trial): Promise<Figures> {
  const site = await bootWorker(trial);
  const library = new Library(site, trial.folder);
  const sharp = createRequire(import.meta.url)('sharp');
  const noise = { type: 'gaussian', mean: 128, sigma: 10 };
  const photo = await sharp({ create: { width: 1600, height: 1200, channels: 3, noise } })
    .jpeg()
    .toBuffer();
  return atTwoSizes(trial.count, async (size, before) => {
    await library.add(before, size, photo);
    return timeJob(site, 'core::preview', { formats: 'all' }, { formats: 4 * size });
  });
}
