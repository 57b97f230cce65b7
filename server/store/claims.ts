import type { Knex } from 'knex';
import { unpack } from './packed-jobs';
import type { Session } from './session';
import type { StoredJob } from './stored-job';
import { CLAIMS, WORKERS } from './tables';

export interface ClaimStatus {
  id: string;
  /** A character for each job: `1` once it has left the claim. Empty until the first has. */
  settled: string;
  /** The ids of jobs that someone asked to cancel. */
  cancelled: string;
}

/** A batch of jobs that one worker took from the queue. */
export interface Claim extends ClaimStatus {
  workerId: string;
  /** Those that have not been settled. */
  openJobs: StoredJob[];
}

export interface ClaimRow extends ClaimStatus {
  worker_id: string;
  queue: string;
  jobs: string;
}

const [OPEN, SETTLED] = ['0', '1'];

/** A claim's `settled`, for marking more of its jobs. */
export class SettledMarks {
  readonly #marks: string[];

  constructor(stored: string, jobs: number) {
    this.#marks = stored.padEnd(jobs, OPEN).split('');
  }

  get isComplete(): boolean {
    return !this.#marks.includes(OPEN);
  }

  /** False if the job was settled before. */
  mark(position: number): boolean {
    const wasOpen = this.#marks[position] === OPEN;
    this.#marks[position] = SETTLED;
    return wasOpen;
  }

  toString(): string {
    return this.#marks.join('');
  }
}

export function openJobs(row: Pick<ClaimRow, 'queue' | 'jobs' | 'settled'>): StoredJob[] {
  return unpack(row.queue, row.jobs).filter((_job, position) => row.settled[position] !== SETTLED);
}

function toClaim(row: ClaimRow): Claim {
  const { id, settled, cancelled } = row;
  return { id, settled, cancelled, workerId: row.worker_id, openJobs: openJobs(row) };
}

const statuses = (sql: Session): Knex.QueryBuilder =>
  sql.table(CLAIMS).select('id', 'settled', 'cancelled');

/** Locks those of the claims that still exist. One that is gone was settled or recovered. */
export function lockStatuses(sql: Session, ids: string[]): Promise<ClaimStatus[]> {
  return sql.dialect.lockRows(statuses(sql).whereIn('id', ids).orderBy('id'), 'wait');
}

export function statusesOfWorker(sql: Session, workerId: string): Promise<ClaimStatus[]> {
  return statuses(sql).where({ worker_id: workerId });
}

export async function lock(
  sql: Session,
  id: string,
  locked: 'wait' | 'skip',
): Promise<Claim | undefined> {
  return (await sql.dialect.lockRows(sql.table(CLAIMS).where({ id }), locked)).map(toClaim)[0];
}

export async function all(sql: Session): Promise<Claim[]> {
  return (await sql.table(CLAIMS).orderBy('id', 'desc')).map(toClaim);
}

export async function holding(sql: Session, jobId: string): Promise<Claim | undefined> {
  const rows: ClaimRow[] = await sql.table(CLAIMS).whereRaw('jobs like ?', [`%${jobId}\t%`]);
  return rows.map(toClaim).find((claim) => claim.openJobs.some((job) => job.id === jobId));
}

export function idsWithoutWorker(sql: Session): Promise<string[]> {
  return sql.table(CLAIMS).whereNotIn('worker_id', sql.table(WORKERS).select('id')).pluck('id');
}

/** Whether the queue has a claim besides these. */
export async function hasOthers(sql: Session, name: string, ids: string[]): Promise<boolean> {
  const others = sql.table(CLAIMS).where({ queue: name }).whereNotIn('id', ids);
  return (await others.first('id')) !== undefined;
}

export async function exists(sql: Session, id: string): Promise<boolean> {
  return (await sql.table(CLAIMS).where({ id }).first('id')) !== undefined;
}

export async function update(
  sql: Session,
  id: string,
  change: Partial<Omit<ClaimStatus, 'id'>>,
): Promise<void> {
  await sql.table(CLAIMS).where({ id }).update(change);
}

export function remove(sql: Session, ids: string[]): Promise<void> {
  return sql.deleteByIds(CLAIMS, ids);
}
