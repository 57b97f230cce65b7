import { type ClaimRow, openJobs } from './claims';
import type { Columns } from './columns';
import * as queue from './queue';
import type { Session } from './session';
import {
  type FinalState,
  filterColumns,
  JOB_STATES,
  type JobFilter,
  type JobState,
  matchesFilter,
} from './stored-job';
import { CLAIMS, COUNTS } from './tables';

export type Counts = Record<JobState, number>;
export type CountFilter = Omit<JobFilter, 'taskId'>;

/** How many jobs ended alike in one minute. Writers only append, so they share no lock. */
export interface Tally {
  minuteAt: number;
  queue: string;
  taskClass: string;
  site: string | null;
  state: FinalState;
  jobs: number;
  /** From being due to starting, summed over the jobs. */
  waitedMs?: number;
}

/** Rows fold as they age: into one a minute, then one an hour, then one for all the past. */
const FOLDS = { fresh: 0, minute: 1, hour: 2, past: 3 };
const HOUR_MS = 3_600_000;

export const minuteOf = (time: number): number => time - (time % 60_000);

export function add(sql: Session, tallies: Tally[], folds: number = FOLDS.fresh): Promise<void> {
  const sums = new Map<string, Required<Tally>>();
  for (const tally of tallies) {
    const key = [tally.minuteAt, tally.queue, tally.taskClass, tally.site, tally.state].join('\t');
    const sum = sums.getOrInsertComputed(key, () => ({ ...tally, jobs: 0, waitedMs: 0 }));
    sum.jobs += Number(tally.jobs);
    sum.waitedMs += Number(tally.waitedMs ?? 0);
  }
  const columns: Columns<Required<Tally>> = {
    jobs: { type: 'bigint', of: (tally) => tally.jobs },
    waited_ms: { type: 'bigint', of: (tally) => tally.waitedMs },
    folds: { type: 'int', of: () => folds },
    minute_at: { type: 'bigint', of: (tally) => tally.minuteAt },
    queue: { type: 'text', of: (tally) => tally.queue },
    task_class: { type: 'text', of: (tally) => tally.taskClass },
    site: { type: 'text', of: (tally) => tally.site },
    state: { type: 'text', of: (tally) => tally.state },
  };
  return sql.insert(COUNTS, columns, [...sums.values()]);
}

/** One statement, so one snapshot: a job that moves between tables is counted once. */
export async function read(sql: Session, filter: CountFilter): Promise<Counts> {
  const noClaim = 'null as queue, null as jobs, null as settled';
  const rows: (ClaimRow & { state: JobState; total: string })[] = await sql
    .table(CLAIMS)
    .select(sql.raw(`'running' as state, 0 as total, queue, jobs, settled`))
    .unionAll([
      queue.matching(sql, filter).select(sql.raw(`'waiting', count(*), ${noClaim}`)),
      sql
        .table(COUNTS)
        .where(filterColumns(filter))
        .groupBy('state')
        .select(sql.raw(`state, sum(jobs), ${noClaim}`)),
    ]);
  const counts = Object.fromEntries(JOB_STATES.map((state) => [state, 0])) as Counts;
  for (const row of rows) {
    // A sum is negative after the retry of a record that was imported, and so never counted.
    counts[row.state] +=
      row.state === 'running'
        ? openJobs(row).filter((job) => matchesFilter(job, filter)).length
        : Math.max(0, Number(row.total));
  }
  return counts;
}

/** Folds up to `limit` rows of a level that lie before a time, and tells how many there were. */
export async function fold(
  sql: Session,
  level: 'fresh' | 'minute' | 'hour',
  before: number,
  limit: number,
): Promise<number> {
  const lock = (folds: number): Promise<(Tally & { id: number })[]> =>
    sql.dialect.lockRows(
      sql
        .table(COUNTS)
        .where({ folds })
        .where('minute_at', '<', before)
        .select('id', 'minute_at as minuteAt', 'queue', 'task_class as taskClass')
        .select('site', 'state', 'jobs', 'waited_ms as waitedMs')
        .limit(limit),
      'skip',
    );
  const rows = await lock(FOLDS[level]);
  if (rows.length === 0) return 0;
  const placeOf = (time: number): number =>
    ({ fresh: time, minute: time - (time % HOUR_MS), hour: 0 })[level];
  const folded = [...rows, ...(level === 'hour' ? await lock(FOLDS.past) : [])].map((row) => ({
    ...row,
    minuteAt: placeOf(Number(row.minuteAt)),
  }));
  await sql.deleteByIds(
    COUNTS,
    folded.map((row) => row.id),
  );
  await add(sql, folded, FOLDS[level] + 1);
  return rows.length;
}
