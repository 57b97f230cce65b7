import type { Session } from '../session';
import { COUNTS } from '../tables';
import { type SiteList, whereSites } from './site-list';

/** The jobs that ended within one step of time. */
export interface ActivitySum {
  at: number;
  succeeded: number;
  failed: number;
  waitedMs: number;
}

/** Steps in which nothing ended are left out. They begin at whole multiples of `stepMs`. */
export async function sumActivity(
  sql: Session,
  sites: SiteList,
  from: number,
  stepMs: number,
): Promise<ActivitySum[]> {
  const rows: Record<string, string>[] = await whereSites(sql.table(COUNTS), sites)
    // The index begins with the level to which a row is folded.
    .whereIn('folds', [0, 1, 2])
    .where('minute_at', '>=', from)
    .whereIn('state', ['succeeded', 'failed'])
    .select(sql.raw(`minute_at - minute_at % ${stepMs} as step`))
    .sum({ jobs: 'jobs', waited_ms: 'waited_ms' })
    .select(sql.raw(`sum(case when state = 'failed' then jobs else 0 end) as failed`))
    .groupBy('step');
  return rows.map((row) => ({
    at: Number(row.step),
    succeeded: Number(row.jobs) - Number(row.failed),
    // Retrying an imported record takes away a job that was never counted.
    failed: Math.max(0, Number(row.failed)),
    waitedMs: Number(row.waited_ms),
  }));
}
