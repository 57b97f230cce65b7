import { setTimeout as sleep } from 'node:timers/promises';
import type { Task, TaskManager } from '../../index';
import { type PublishingAction, scheduleKey, type Target } from './target';

// After downtime an entry's publish and its unpublish are due together, and must not overtake.

const PATIENCE_MS = 10_000;
const LOOK_EVERY_MS = 50;

/** Across instances and retries, an editor's later schedule waits for the earlier one to end. */
export async function afterEarlierSchedule(
  tasks: TaskManager,
  action: PublishingAction,
  target: Target,
  scheduledAt: Date,
  signal: AbortSignal,
): Promise<void> {
  const other = action === 'publish' ? 'unpublish' : 'publish';
  const giveUpAt = performance.now() + PATIENCE_MS;
  for (;;) {
    const task = await tasks.getTask(scheduleKey(other, target));
    const at = task && timeOf(tasks, task);
    if (!at || at >= scheduledAt || !(await isPending(tasks, task))) return;
    // The retry frees this job's slot, which the earlier one may be waiting for.
    if (performance.now() > giveUpAt) throw new Error(`The earlier ${other} has not ended yet.`);
    await sleep(LOOK_EVERY_MS, undefined, { signal });
  }
}

/** When a one-off is, or was, due. */
export function timeOf(tasks: TaskManager, { schedule, timeZone }: Task): Date | undefined {
  if (!schedule || !('at' in schedule)) return undefined;
  return tasks.nextRuns(schedule, { timeZone, after: 0 })[0];
}

/** A one-off that has yet to run, or is running. */
export async function isPending(tasks: TaskManager, task: Task): Promise<boolean> {
  if (task.nextRunAt !== null) return true;
  for (const state of ['waiting', 'running'] as const) {
    const { total } = await tasks.listJobs({ taskId: task.documentId, state, pageSize: 1 });
    if (total > 0) return true;
  }
  return false;
}
