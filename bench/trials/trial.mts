import type { DatabaseSettings } from '../../test/support/databases.mts';

/** What one run measured, by name. */
export type Figures = Record<string, number>;

/**
 * What the `measure` of each file in this folder is given. It gives the figures of one run; or of
 * all `runs`, if its preparation takes too long to repeat.
 */
export interface Trial {
  database: DatabaseSettings;
  folder: string;
  /** How many jobs, or samples, after scaling. */
  count: number;
  scale: number;
  runs: number;
}

/** The same for all, except those so slow that they are given few jobs. */
export const warmUpFor = (count: number): number => Math.min(1000, Math.ceil(count / 4));
