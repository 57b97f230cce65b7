import type { Session } from './session';
import { QUEUE_STATES } from './tables';

/** When jobs of a queue with a rate were started, and how many. */
export type RecentStarts = [at: number, jobs: number][];

export async function setPaused(sql: Session, name: string, paused: boolean): Promise<void> {
  await sql.table(QUEUE_STATES).insert({ name, paused }).onConflict('name').merge();
}

export async function isPaused(sql: Session, name: string): Promise<boolean> {
  return (await sql.table(QUEUE_STATES).where({ name, paused: true }).first('name')) !== undefined;
}

export function pausedNames(sql: Session): Promise<string[]> {
  return sql.table(QUEUE_STATES).where({ paused: true }).pluck('name');
}

/** Keeps others from claiming in this queue. Gives nothing if another is doing so now. */
export async function lock(sql: Session, name: string): Promise<RecentStarts | undefined> {
  const state = () => sql.table(QUEUE_STATES).where({ name });
  if (!(await state().first('name'))) {
    await sql.table(QUEUE_STATES).insert({ name }).onConflict('name').merge();
  }
  const [row] = await sql.dialect.lockRows(state().select('recent_starts'), 'skip');
  return row && JSON.parse(row.recent_starts ?? '[]');
}

export async function setRecentStarts(
  sql: Session,
  name: string,
  starts: RecentStarts,
): Promise<void> {
  await sql
    .table(QUEUE_STATES)
    .where({ name })
    .update({ recent_starts: JSON.stringify(starts) });
}
