import type { Run } from './run';

/** A claim, as the worker that took it knows it. */
export interface HeldClaim {
  id: string;
  takenAt: number;
  /** By their position in the claim. */
  runs: Run[];
}
