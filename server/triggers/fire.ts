import { ended, type Ending, failed, withLogLine } from '../engine/jobs/moves';
import { jobOfTask } from '../engine/jobs/new-job';
import { taskChain } from '../engine/tasks/trigger-index';
import type { Runtime } from '../service/runtime';
import type { StoredJob } from '../store/stored-job';
import { addDebounced } from './debouncer';
import type { Match } from './match';

/**
 * Makes a job for each match, in the transaction of the content's write. What it gives settles
 * after that has committed, once each debounced job has joined its burst.
 */
export async function fire(
  { engine, registry }: Runtime,
  matches: Match[],
): Promise<Promise<void>[]> {
  const { clock, database, logger } = engine.around;
  const [chain, now] = [taskChain.getStore(), clock.now()];
  const jobs: StoredJob[] = [];
  const endings: Ending[] = [];
  const merges: Promise<void>[] = [];

  for (const { task, event, debounceMs, delayMs = debounceMs ?? 0, fault } of matches) {
    const notes = { event, chain };
    const job = jobOfTask(task, registry, now + delayMs, notes);
    if (fault) {
      const message = `The trigger cannot be applied: ${fault}`;
      endings.push(failed(job, notes, { message, stack: null }, now));
    } else if (chain?.includes(task.documentId)) {
      const message = `Tasks trigger each other in a circle: "${task.name}" was not run again.`;
      logger.warn(message);
      endings.push(ended({ ...job, runAt: now }, withLogLine(notes, message, now), 'skipped', now));
    } else if (debounceMs) {
      merges.push((await addDebounced(engine, job, debounceMs)).merged);
    } else {
      jobs.push(job);
    }
  }

  if (jobs.length > 0) await engine.enqueuer.add(jobs);
  if (endings.length > 0) await database.transaction((sql) => engine.ledger.post(sql, endings));
  return merges;
}
