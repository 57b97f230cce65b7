import { readFileSync } from 'node:fs';
import type { Figures, Trial } from '../trial.mts';
import { addArticles } from './content.mts';
import { atTwoSizes, bootWorker, timeJob } from './two-sizes.mts';

/** The work is done in a child, so its memory is what counts. Only Linux tells it. */
function childMegabytes(): number {
  try {
    const [pid] = readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').split(' ');
    return (
      Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) * 1.024e-3
    );
  } catch {
    return 0;
  }
}

export async function measure(trial: Trial): Promise<Figures> {
  const site = await bootWorker(trial, { backups: { folder: trial.folder } });
  return atTwoSizes(trial.count, async (size, before) => {
    await addArticles(site, before, size, false);
    let megabytes = 0;
    const sampler = setInterval(() => (megabytes = Math.max(megabytes, childMegabytes())), 50);
    const run = await timeJob(site, 'core::backup', { key: 'benchmark' });
    clearInterval(sampler);
    return { ...run, megabytes };
  });
}
