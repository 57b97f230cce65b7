import type { Core } from '@strapi/strapi';
import { TASK_UID } from '../content-types';
import { type Task, taskManager } from '../index';
import { isPending, timeOf } from '../task-classes/publishing/order';
import {
  actionOf,
  PUBLISHING_ACTIONS,
  type PublishingAction,
  scheduleKey,
  type Target,
} from '../task-classes/publishing/target';

/** An editor's wish to publish or unpublish one entry. It is gone once it has been carried out. */
export interface PublishingSchedule {
  documentId: string;
  action: PublishingAction;
  at: Date;
  /** `stopped`: someone disabled its task, or cancelled its job. */
  state: 'scheduled' | 'failed' | 'stopped';
  error: string | null;
}

export interface NewSchedule {
  action: PublishingAction;
  at: Date;
  timeZone: string | undefined;
  /** What the entry is called, for the task's name. */
  label: string;
  scheduledBy: number | undefined;
}

const VERBS = { publish: 'Publish', unpublish: 'Unpublish' };

/** One query for a whole page of entries, most of which have no schedule. */
async function tasksOf(strapi: Core.Strapi, targets: Target[]): Promise<[Task, Target][]> {
  const byKey = new Map(
    targets.flatMap((target) =>
      PUBLISHING_ACTIONS.map((action) => [scheduleKey(action, target), target] as const),
    ),
  );
  const rows: { key: string }[] = await strapi.db
    .query(TASK_UID)
    .findMany({ select: ['key'], where: { key: { $in: [...byKey.keys()] } } });
  const found: [Task, Target][] = [];
  for (const { key } of rows) {
    const task = await taskManager(strapi).getTask(key);
    // On the Task Manager page, the task may have been turned to another entry or class.
    const action = task && actionOf(task);
    if (action && scheduleKey(action, task.params as unknown as Target) === key) {
      found.push([task, byKey.get(key)!]);
    }
  }
  return found;
}

/** The earliest first. */
export async function findSchedules(
  strapi: Core.Strapi,
  targets: Target[],
): Promise<PublishingSchedule[]> {
  const tasks = taskManager(strapi);
  const schedules: PublishingSchedule[] = [];
  for (const [task, { documentId }] of await tasksOf(strapi, targets)) {
    const at = timeOf(tasks, task);
    if (!at) continue;
    const isAhead = await isPending(tasks, task);
    // Its job may have ended since the task was read.
    const lastRun = isAhead ? null : (await tasks.findTask(task.documentId))?.lastRun;
    if (lastRun === undefined || lastRun?.state === 'succeeded') continue;
    const error = lastRun?.state === 'failed' ? lastRun.error : null;
    const state = isAhead ? 'scheduled' : error === null ? 'stopped' : 'failed';
    schedules.push({ documentId, action: actionOf(task)!, at, state, error });
  }
  return schedules.sort((a, b) => a.at.getTime() - b.at.getTime());
}

/** Replaces the task rather than editing it, which also cancels a job that its old time has made. */
export async function setSchedule(
  strapi: Core.Strapi,
  target: Target,
  { action, at, timeZone, label, scheduledBy }: NewSchedule,
): Promise<void> {
  await cancelSchedule(strapi, target, action);
  const name = [...label.toWellFormed()].slice(0, 100).join('');
  await taskManager(strapi).createTask({
    key: scheduleKey(action, target),
    name: `${VERBS[action]} "${name}"${target.locale ? ` (${target.locale})` : ''}`,
    taskClass: `core::${action}`,
    params: { ...target, scheduledBy },
    schedule: { at },
    timeZone,
    deleteAfterRun: true,
  });
}

export async function cancelSchedule(
  strapi: Core.Strapi,
  target: Target,
  action: PublishingAction,
): Promise<void> {
  const [tasks, key] = [taskManager(strapi), scheduleKey(action, target)];
  // Locking a row that does not exist would lock a gap on MySQL, where two editors then deadlock.
  if (await tasks.getTask(key)) await tasks.unschedule(key);
}

export async function cancelAllSchedules(strapi: Core.Strapi, targets: Target[]): Promise<void> {
  for (const [{ key }] of await tasksOf(strapi, targets))
    await taskManager(strapi).unschedule(key!);
}
