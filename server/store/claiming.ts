import type { Knex } from 'knex';
import { pack, unpack } from './packed-jobs';
import * as queue from './queue';
import * as queueStates from './queue-states';
import type { Session } from './session';
import { firstInFirstOut, type StoredJob } from './stored-job';
import { CLAIMS, QUEUE } from './tables';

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
  /** No job may be passed over. */
  isStrict?: boolean;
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
  const locked = await firstDue(sql, request, (lane) => sql.dialect.lockRows(lane, 'skip'));
  if (!request.isStrict || !sql.dialect.isServer) return locked;
  // InnoDB also locks the row behind a range, so a claim in another queue can hide our first job.
  const all = await firstDue(sql, request, (lane) => lane);
  const gap = locked.findIndex((id, index) => id !== all[index]);
  return gap < 0 ? locked : locked.slice(0, gap);
}

async function firstDue(
  sql: Session,
  request: ClaimRequest,
  read: (lane: Knex.QueryBuilder) => Knex.QueryBuilder,
): Promise<string[]> {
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
    due.push(...(await read(lane)));
  }
  let bytes = 0;
  return due
    .sort(firstInFirstOut)
    .slice(0, request.maxJobs)
    .filter(({ size }) => (bytes += size) - size < request.maxBytes)
    .map(({ id }) => id);
}
