import type { StoredJob } from '../../store/stored-job';
import type { StoredTask } from '../../store/stored-task';
import type { Registry } from '../classes/registry';
import { newId } from '../new-id';
import { type JobNotes, withNotes } from './notes';

export const MAX_PRIORITY = 10_000;

/**
 * The priority of Execute and of alerts. It goes ahead of whatever `enqueue` can ask for, and is
 * taken by any worker, also one that is there for a single site or a single Execute.
 */
export const URGENT = MAX_PRIORITY + 1;

export function jobOfTask(
  task: StoredTask,
  registry: Registry,
  runAt: number,
  notes: JobNotes = {},
): StoredJob {
  const { taskClass, site, params, documentId: taskId } = task;
  const queue = registry.find(taskClass)?.queue ?? task.queue;
  const job = { id: newId(), queue, taskClass, priority: 0, runAt, site, taskId, params };
  return withNotes({ ...job, notes: null }, notes);
}
