import type { Knex } from 'knex';
import type { Columns } from './columns';
import { repeatIndexPredicate } from './dialects/sqlite';
import type { Session } from './session';
import { type FinalState, filterColumns, type JobFilter, type StoredJob } from './stored-job';
import { RECORDS } from './tables';

/** A finished job. */
export interface JobRecord {
  job: StoredJob;
  state: FinalState;
  attempts: number;
  startedAt: number | null;
  finishedAt: number;
  worker: string | null;
  result: string | null;
}

export type RecordFilter = JobFilter & { state?: FinalState };

/** Failures are kept for longer than all other records. */
export type Shelf = 'failures' | 'others';

type Row = Record<'document_id' | 'queue' | 'task_class' | 'params', string> &
  Record<'site' | 'task_id' | 'notes' | 'worker' | 'result' | 'started_at', string | null> &
  Record<'priority' | 'run_at' | 'attempts' | 'finished_at', number | string> & {
    state: FinalState;
  };

const COLUMNS: Columns<JobRecord> = {
  document_id: { type: 'text', of: ({ job }) => job.id },
  queue: { type: 'text', of: ({ job }) => job.queue },
  task_class: { type: 'text', of: ({ job }) => job.taskClass },
  priority: { type: 'int', of: ({ job }) => job.priority },
  run_at: { type: 'bigint', of: ({ job }) => job.runAt },
  site: { type: 'text', of: ({ job }) => job.site },
  task_id: { type: 'text', of: ({ job }) => job.taskId },
  params: { type: 'text', of: ({ job }) => job.params },
  notes: { type: 'text', of: ({ job }) => job.notes },
  state: { type: 'text', of: (record) => record.state },
  attempts: { type: 'int', of: (record) => record.attempts },
  started_at: { type: 'bigint', of: (record) => record.startedAt },
  finished_at: { type: 'bigint', of: (record) => record.finishedAt },
  worker: { type: 'text', of: (record) => record.worker },
  result: { type: 'text', of: (record) => record.result },
};

export const toRecord = (row: Row): JobRecord => ({
  job: {
    id: row.document_id,
    queue: row.queue,
    taskClass: row.task_class,
    priority: Number(row.priority),
    runAt: Number(row.run_at),
    site: row.site,
    taskId: row.task_id,
    params: row.params,
    notes: row.notes,
  },
  state: row.state,
  attempts: Number(row.attempts),
  startedAt: row.started_at === null ? null : Number(row.started_at),
  finishedAt: Number(row.finished_at),
  worker: row.worker,
  result: row.result,
});

export function add(sql: Session, records: JobRecord[]): Promise<void> {
  const jsonBytes = ({ job, result }: JobRecord): number =>
    job.params.length + (job.notes?.length ?? 0) + (result?.length ?? 0);
  return sql.insert(RECORDS, COLUMNS, records, jsonBytes);
}

export async function find(sql: Session, jobId: string): Promise<JobRecord | undefined> {
  return (await sql.table(RECORDS).where({ document_id: jobId })).map(toRecord)[0];
}

export function findOutcomes(
  sql: Session,
  jobIds: string[],
): Promise<{ id: string; state: FinalState; attempts: number }[]> {
  const found = sql.table(RECORDS).whereIn('document_id', jobIds);
  return found.select('document_id as id', 'state', 'attempts');
}

/** Removes the record, unless someone else just did. */
export async function remove(sql: Session, jobId: string): Promise<boolean> {
  return (await sql.table(RECORDS).where({ document_id: jobId }).delete()) > 0;
}

/** Newest first. */
export async function list(
  sql: Session,
  filter: RecordFilter,
  offset: number,
  limit: number,
): Promise<JobRecord[]> {
  const rows = await matching(sql, filter).orderBy('id', 'desc').offset(offset).limit(limit);
  return rows.map(toRecord);
}

/** For a query that names another state than `succeeded`: only those are in the index. */
export const useStateIndex = (query: Knex.QueryBuilder): void =>
  repeatIndexPredicate(query, `state <> 'succeeded'`);

function matching(sql: Session, { state, ...filter }: RecordFilter): Knex.QueryBuilder {
  const query = sql.table(RECORDS).where(filterColumns(filter));
  if (state) query.where({ state });
  return state && state !== 'succeeded' ? query.modify(useStateIndex) : query;
}

/** Row ids rise in the order in which jobs finish, so pruning needs no index on time. */
function shelved(sql: Session, shelf: Shelf): Knex.QueryBuilder {
  return shelf === 'failures'
    ? matching(sql, { state: 'failed' })
    : sql.table(RECORDS).whereNot({ state: 'failed' });
}

export async function oldest(
  sql: Session,
  shelf: Shelf,
  afterRowId: number,
  limit: number,
): Promise<{ rowId: number; finishedAt: number }[]> {
  const query = shelved(sql, shelf).where('id', '>', afterRowId).orderBy('id').limit(limit);
  const rows: { id: number; finished_at: string }[] = await query.select('id', 'finished_at');
  return rows.map((row) => ({ rowId: row.id, finishedAt: Number(row.finished_at) }));
}

/** The row id that lies `steps` records below another. */
export async function rowIdBelow(
  sql: Session,
  shelf: Shelf,
  rowId: number,
  steps: number,
): Promise<number | undefined> {
  const below = shelved(sql, shelf).where('id', '<', rowId).orderBy('id', 'desc');
  return (await below.offset(steps - 1).first('id'))?.id;
}

export async function newestRowId(sql: Session): Promise<number> {
  return (await sql.table(RECORDS).max({ id: 'id' }))[0].id ?? 0;
}

export function removeRows(sql: Session, rowIds: number[]): Promise<void> {
  return sql.deleteByIds(RECORDS, rowIds);
}
