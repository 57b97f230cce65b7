import { sumActivity } from '../../store/reading/activity';
import type { SiteList } from '../../store/reading/site-list';
import type { Session } from '../../store/session';

const MINUTE = 60_000;

export const PERIODS = {
  hour: { steps: 60, stepMs: MINUTE },
  day: { steps: 48, stepMs: 30 * MINUTE },
  week: { steps: 56, stepMs: 180 * MINUTE },
};
export type Period = keyof typeof PERIODS;

export interface Endings {
  succeeded: number;
  failed: number;
  /** The mean time from being due to starting. Null if no job ended. */
  waitMs: number | null;
}

export interface Activity {
  stepMs: number;
  /** Oldest first. The last one is under way. */
  steps: (Endings & { at: Date })[];
  total: Endings;
}

export async function readActivity(
  sql: Session,
  sites: SiteList,
  period: Period,
  now: number,
): Promise<Activity> {
  const { steps, stepMs } = PERIODS[period];
  const from = now - (now % stepMs) - (steps - 1) * stepMs;
  const sums = await sumActivity(sql, sites, from, stepMs);
  const endings = (some: typeof sums): Endings => {
    const sum = (field: 'succeeded' | 'failed' | 'waitedMs'): number =>
      some.reduce((total, each) => total + each[field], 0);
    const [succeeded, failed] = [sum('succeeded'), sum('failed')];
    const jobs = succeeded + failed;
    return { succeeded, failed, waitMs: jobs > 0 ? Math.round(sum('waitedMs') / jobs) : null };
  };
  return {
    stepMs,
    steps: Array.from({ length: steps }, (_, index) => from + index * stepMs).map((at) => ({
      at: new Date(at),
      ...endings(sums.filter((sum) => sum.at === at)),
    })),
    total: endings(sums),
  };
}
