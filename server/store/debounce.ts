import { v7 as uuid } from 'uuid';
import * as queue from './queue';
import type { Session } from './session';
import type { StoredJob } from './stored-job';
import { QUEUE } from './tables';

/** A debounced job's id tells when its burst began, by the clock that all instances share. */
export const burstId = (now: number): string => uuid({ msecs: now });

const burstStart = (id: string): number => Number.parseInt(id.replace('-', '').slice(0, 12), 16);

/** Gives a waiting job the time and the event of a later one. False if there is no such job. */
export async function renew(sql: Session, { id, runAt, notes }: StoredJob): Promise<boolean> {
  return (await sql.table(QUEUE).where({ id }).update({ run_at: runAt, notes })) > 0;
}

/** Folds a job into the one that waits for the same burst, or makes it that one. */
export async function merge(
  sql: Session,
  id: string,
  burstKey: string,
  longestWaitMs: number,
): Promise<void> {
  const [job] = await queue.take(sql, { id }, 1);
  if (!job) return;
  const waitingId = await queue.addOrReplace(sql, job, burstKey);
  const latest = burstStart(waitingId) + longestWaitMs;
  if (job.runAt > latest) await queue.update(sql, [waitingId], { runAt: latest });
}
