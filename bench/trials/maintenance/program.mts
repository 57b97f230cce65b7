import type { Figures, Trial } from '../trial.mts';
import { atTwoSizes, bootWorker, timeJob } from './two-sizes.mts';

export async function measure(trial: Trial): Promise<Figures> {
  const site = await bootWorker(trial, { commands: ['seq'] });
  return atTwoSizes(trial.count, (size) =>
    timeJob(site, 'core::command', { program: 'seq', args: [String(size)] }),
  );
}
