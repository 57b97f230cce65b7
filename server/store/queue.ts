import type { Knex } from 'knex';
import type { Columns } from './columns';
import type { Session } from './session';
import { filterColumns, type JobFilter, type StoredJob } from './stored-job';
import { QUEUE, QUEUE_STATES } from './tables';

/** The `runAt` of a job that waits for its task's previous run to end. */
export const AFTER_PREVIOUS_RUN = Number.MAX_SAFE_INTEGER;

/** The waiting jobs that share a queue, a class and a priority; `runAt` is the first one's. */
export type Lane = Pick<StoredJob, 'queue' | 'taskClass' | 'priority' | 'runAt'>;

export interface Survey {
  lanes: Lane[];
  paused: Set<string>;
}

interface Row {
  id: string;
  queue: string;
  task_class: string;
  priority_rank: number;
  run_at: number | string;
  site: string | null;
  task_id: string | null;
  params: string;
  notes: string | null;
}

const sizeOf = (job: StoredJob): number => job.params.length + (job.notes?.length ?? 0);

const COLUMNS: Columns<StoredJob> = {
  id: { type: 'uuid', of: (job) => job.id },
  run_at: { type: 'bigint', of: (job) => job.runAt },
  priority_rank: { type: 'int', of: (job) => 0 - job.priority },
  size: { type: 'int', of: sizeOf },
  queue: { type: 'text', of: (job) => job.queue },
  task_class: { type: 'text', of: (job) => job.taskClass },
  site: { type: 'text', of: (job) => job.site },
  task_id: { type: 'text', of: (job) => job.taskId },
  params: { type: 'text', of: (job) => job.params },
  notes: { type: 'text', of: (job) => job.notes },
};

const toLane = (row: Row): Lane => ({
  queue: row.queue,
  taskClass: row.task_class,
  priority: 0 - Number(row.priority_rank),
  runAt: Number(row.run_at),
});

const toJob = (row: Row): StoredJob => ({
  id: row.id,
  queue: row.queue,
  taskClass: row.task_class,
  priority: 0 - row.priority_rank,
  runAt: Number(row.run_at),
  site: row.site,
  taskId: row.task_id,
  params: row.params,
  notes: row.notes,
});

export function add(sql: Session, jobs: StoredJob[]): Promise<void> {
  return sql.insert(QUEUE, COLUMNS, jobs, sizeOf);
}

/** Adds the job, or updates the waiting one with this key. Gives the id of whichever waits. */
export function addOrReplace(sql: Session, job: StoredJob, keyHash: string): Promise<string> {
  const row = Object.entries(COLUMNS).map(([name, column]) => [name, column.of(job)]);
  const isPartialIndex = sql.dialect.name !== 'mysql';
  const upsert = sql
    .table(QUEUE)
    .insert({ ...Object.fromEntries(row), key_hash: keyHash })
    .onConflict(sql.raw(isPartialIndex ? '(key_hash) where key_hash is not null' : '(key_hash)'));
  return sql.atomically(async () => {
    await upsert.merge(['params', 'notes', 'size', 'run_at']);
    const waiting = sql.table(QUEUE).where({ key_hash: keyHash }).select('id');
    return (await sql.dialect.lockRows(waiting, 'wait'))[0].id;
  });
}

export async function survey(sql: Session): Promise<Survey> {
  const pausedQueues = `select name, null, null, null from ${sql.name(QUEUE_STATES)} where paused`;
  const rows = await sql.dialect.selectLaneHeads<Row>(sql, pausedQueues);
  return {
    lanes: rows.filter((row) => row.task_class !== null).map(toLane),
    paused: new Set(rows.filter((row) => row.task_class === null).map((row) => row.queue)),
  };
}

export async function find(sql: Session, ids: string[]): Promise<StoredJob[]> {
  return (await sql.table(QUEUE).whereIn('id', ids)).map(toJob);
}

export function findNotes(sql: Session, ids: string[]): Promise<Pick<StoredJob, 'id' | 'notes'>[]> {
  return sql.table(QUEUE).whereIn('id', ids).select('id', 'notes');
}

export function matching(sql: Session, filter: JobFilter): Knex.QueryBuilder {
  return sql.table(QUEUE).where(filterColumns(filter));
}

/** Removes waiting jobs, at most `limit` of them, and gives them. */
export async function take(
  sql: Session,
  which: { id: string } | { taskId: string },
  limit: number,
): Promise<StoredJob[]> {
  const query = sql.table(QUEUE).where('id' in which ? which : { task_id: which.taskId });
  const jobs: StoredJob[] = (await sql.dialect.lockRows(query.limit(limit), 'wait')).map(toJob);
  await sql.deleteByIds(
    QUEUE,
    jobs.map((job) => job.id),
  );
  return jobs;
}

export async function update(
  sql: Session,
  ids: string[],
  change: { runAt: number } | { priority: number },
): Promise<number> {
  const columns =
    'runAt' in change ? { run_at: change.runAt } : { priority_rank: -change.priority };
  return sql.table(QUEUE).whereIn('id', ids).update(columns);
}
