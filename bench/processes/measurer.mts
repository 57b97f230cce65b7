// The fresh process in which one trial runs.
import type { Figures, Trial } from '../trials/trial.mts';
import { serve } from './remote.mts';

const calls = {
  async measure(name: string, trial: Trial): Promise<Figures[]> {
    const { measure } = await import(`../trials/${name}.mts`);
    return [await measure(trial)].flat();
  },
};
export type Measurer = typeof calls;
serve(calls);
