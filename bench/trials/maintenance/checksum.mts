import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import type { Figures, Trial } from '../trial.mts';
import { Library } from './library.mts';
import { atTwoSizes, bootWorker, timeJob } from './two-sizes.mts';

const FILE_BYTES = 200_000;

/** Both read the files from the page cache. */
export async function measure(trial: Trial): Promise<Figures> {
  const site = await bootWorker(trial);
  const library = new Library(site, trial.folder);
  const figures = await atTwoSizes(trial.count, async (size, before) => {
    await library.add(before, size, randomBytes(FILE_BYTES));
    await timeJob(site, 'core::checksum', {}, { added: size - before });
    return timeJob(site, 'core::checksum', {}, { verified: size });
  });
  const startedAt = performance.now();
  execFileSync('sha256sum', readdirSync(library.folder), { cwd: library.folder, stdio: 'ignore' });
  return { ...figures, plainSeconds: (performance.now() - startedAt) / 1000 };
}
