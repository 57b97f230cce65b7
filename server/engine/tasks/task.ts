import { describeSchedule } from '../../schedule';
import type { LastRun, StoredTask, TaskDefinition } from '../../store/stored-task';
import { mask } from '../classes/secrets';
import { toDate } from '../jobs/job';

/** A scheduled task as people see it. */
export interface Task extends Omit<TaskDefinition, 'params' | 'startAt' | 'endAt'> {
  documentId: string;
  /** With secrets masked. */
  params: Record<string, unknown>;
  scheduleInWords: string | null;
  startAt: Date | null;
  endAt: Date | null;
  nextRunAt: Date | null;
  lastRun: LastRun<Date> | null;
  /** Code declares it through `schedule`, and so owns all but `enabled`. */
  declared: boolean;
  /** It came from another installation, and has not been released or declared here. */
  imported: boolean;
  /** It was imported, and does not run until it is released. */
  held: boolean;
  /** Changes with each edit. */
  revision: number;
}

export function showTask(stored: StoredTask): Task {
  const { queue: _queue, countFrom: _countFrom, declaredEnabled, ...task } = stored;
  const { schedule, lastRun } = task;
  return {
    ...task,
    params: mask(task.params),
    scheduleInWords: schedule && describeSchedule(schedule, task.timeZone),
    startAt: toDate(task.startAt),
    endAt: toDate(task.endAt),
    nextRunAt: toDate(task.nextRunAt),
    lastRun: lastRun && {
      ...lastRun,
      startedAt: toDate(lastRun.startedAt),
      finishedAt: new Date(lastRun.finishedAt),
    },
    declared: declaredEnabled !== null,
  };
}
