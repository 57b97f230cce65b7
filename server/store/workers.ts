import type { Session } from './session';
import { WORKERS } from './tables';

export interface WorkerIdentity {
  id: string;
  name: string;
  /** False for one that only lends a hand with an Execute or a Run ASAP. */
  standing: boolean;
  taskClasses: string[];
  /** Null for all. */
  queues: string[] | null;
}

export interface WorkerStatus extends WorkerIdentity {
  startedAt: number;
  /** What is left of its lease, by the database's clock. */
  leftMs: number;
}

function columns(sql: Session, worker: WorkerIdentity, leaseMs: number): object {
  return {
    standing: worker.standing,
    task_classes: JSON.stringify(worker.taskClasses),
    queues: JSON.stringify(worker.queues),
    expires_at: sql.raw(`${sql.dialect.now} + ?`, [leaseMs]),
  };
}

export async function add(sql: Session, worker: WorkerIdentity, leaseMs: number): Promise<void> {
  const { id, name } = worker;
  await sql
    .table(WORKERS)
    .insert({ id, name, started_at: sql.raw(sql.dialect.now), ...columns(sql, worker, leaseMs) })
    .onConflict('id')
    .merge();
}

/** False if the worker was taken for dead. */
export async function renew(
  sql: Session,
  worker: WorkerIdentity,
  leaseMs: number,
): Promise<boolean> {
  const own = sql.table(WORKERS).where({ id: worker.id });
  return (await own.update(columns(sql, worker, leaseMs))) > 0;
}

export async function all(sql: Session): Promise<WorkerStatus[]> {
  const rows: Record<string, string>[] = await sql
    .table(WORKERS)
    .select('*', sql.raw(`expires_at - ${sql.dialect.now} as left_ms`));
  return rows.map((row) => ({
    id: row.id!,
    name: row.name!,
    standing: Boolean(row.standing),
    taskClasses: JSON.parse(row.task_classes!),
    queues: JSON.parse(row.queues!),
    startedAt: Number(row.started_at),
    leftMs: Number(row.left_ms),
  }));
}

export async function standing(sql: Session): Promise<WorkerStatus[]> {
  return (await all(sql)).filter((worker) => worker.standing && worker.leftMs > 0);
}

export function serves(worker: WorkerIdentity, job: { taskClass: string; queue: string }): boolean {
  return worker.taskClasses.includes(job.taskClass) && (worker.queues?.includes(job.queue) ?? true);
}

export async function remove(sql: Session, id: string): Promise<void> {
  await sql.table(WORKERS).where({ id }).delete();
}

/** False if the worker has renewed its lease after all. */
export async function removeIfExpired(sql: Session, id: string): Promise<boolean> {
  const expired = sql.table(WORKERS).where({ id }).whereRaw(`expires_at <= ${sql.dialect.now}`);
  return (await expired.delete()) > 0;
}
