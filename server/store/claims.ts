import type { Knex } from 'knex';
import * as queue from './queue';
import * as queueStates from './queue-states';
import type { Session } from './session';
import { firstInFirstOut, type StoredJob } from './stored-job';
import { CLAIMS, QUEUE, WORKERS } from './tables';

export interface NewClaim {
  id: string;
  workerId: string;
  queue: string;
  now: number;
}

/** Asks for the first due jobs of some lanes that share a queue and a priority. */
export interface ClaimRequest extends NewClaim {
  priority: number;
  taskClasses: string[];
  sites?: (string | null)[];
  maxJobs: number;
  /** The job that passes this size is the claim's last. */
  maxBytes: number;
}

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

/** A line a job, with tabs between its fields: neither occurs in a name or in JSON. */
function pack(jobs: StoredJob[]): string {
  const line = (job: StoredJob): string =>
    [
      job.id,
      job.taskClass,
      job.priority,
      job.runAt,
      job.site,
      job.taskId,
      job.params,
      job.notes,
    ].join('\t');
  return jobs.map(line).join('\n');
}

function unpack(queueName: string, packed: string): StoredJob[] {
  return packed.split('\n').map((line) => {
    const fields = line.split('\t');
    return {
      id: fields[0]!,
      queue: queueName,
      taskClass: fields[1]!,
      priority: Number(fields[2]),
      runAt: Number(fields[3]),
      site: fields[4] || null,
      taskId: fields[5] || null,
      params: fields[6]!,
      notes: fields[7] || null,
    };
  });
}

export function openJobs(row: Pick<ClaimRow, 'queue' | 'jobs' | 'settled'>): StoredJob[] {
  return unpack(row.queue, row.jobs).filter((_job, position) => row.settled[position] !== SETTLED);
}

function toClaim(row: ClaimRow): Claim {
  const { id, settled, cancelled } = row;
  return { id, settled, cancelled, workerId: row.worker_id, openJobs: openJobs(row) };
}

/** Moves due jobs from the queue into a new claim, and gives them by their position in it. */
export async function take(sql: Session, request: ClaimRequest): Promise<StoredJob[]> {
  if (sql.dialect.claim) {
    const packed = await sql.dialect.claim(sql, request);
    return packed ? unpack(request.queue, packed) : [];
  }
  return sql.atomically(async () => {
    if (await queueStates.isPaused(sql, request.queue)) return [];
    const ids = await lockFirstDue(sql, request);
    if (ids.length === 0) return [];
    const jobs = await queue.find(sql, ids);
    await sql.deleteByIds(QUEUE, ids);
    await sql.table(CLAIMS).insert({
      id: request.id,
      worker_id: request.workerId,
      queue: request.queue,
      jobs: pack(jobs),
      settled: '',
      cancelled: '',
    });
    return jobs;
  });
}

/** Stores a new job in a claim, unless its queue is paused or has jobs that are due before it. */
export function takeNew(sql: Session, claim: NewClaim, job: StoredJob): Promise<boolean> {
  return sql.dialect.claimNew!(sql, claim, pack([job]));
}

async function lockFirstDue(sql: Session, request: ClaimRequest): Promise<string[]> {
  const due: { id: string; runAt: number; size: number }[] = [];
  for (const taskClass of request.taskClasses) {
    const lane = sql
      .table(QUEUE)
      .fromRaw(sql.dialect.queueInOrder(sql))
      .select('id', 'run_at as runAt', 'size')
      .where({ queue: request.queue, task_class: taskClass, priority_rank: 0 - request.priority })
      .where('run_at', '<=', request.now)
      .orderBy(['run_at', 'id'])
      .limit(request.maxJobs);
    if (request.sites) {
      const sites = request.sites.map((site) => site ?? '');
      lane.whereRaw(`coalesce(site, '') in (${sites.map(() => '?')})`, sites);
    }
    due.push(...(await sql.dialect.lockRows(lane, 'skip')));
  }
  let bytes = 0;
  return due
    .sort(firstInFirstOut)
    .slice(0, request.maxJobs)
    .filter(({ size }) => (bytes += size) - size < request.maxBytes)
    .map(({ id }) => id);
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
