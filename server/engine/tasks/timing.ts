import { isDeepStrictEqual } from 'node:util';
import { nextRuns, restartCount } from '../../schedule';
import type { StoredTask, TaskDefinition } from '../../store/stored-task';

export type Timing = Pick<StoredTask, 'nextRunAt' | 'countFrom'>;
type Timed = TaskDefinition & Pick<Timing, 'countFrom'>;

const LONG_AGO = -1;

/** Up to `count` occurrences after a time, within the task's start and end. */
export function occurrences(task: Timed, after: number, count: number): number[] {
  if (!task.schedule) return [];
  const start = task.countFrom ?? task.startAt;
  const startAt = start === null ? undefined : new Date(start);
  return nextRuns(task.schedule, {
    timeZone: task.timeZone,
    after: new Date(after),
    count,
    startAt,
  })
    .map((run) => run.getTime())
    .filter((run) => run <= (task.endAt ?? Infinity));
}

export function nextOccurrence(task: Timed, after: number): number | null {
  return occurrences(task, after, 1)[0] ?? null;
}

/** The instant of a one-off. */
function onlyRun(task: TaskDefinition): number | null {
  if (!task.schedule || !('at' in task.schedule)) return null;
  return nextOccurrence({ ...task, startAt: null, endAt: null, countFrom: null }, LONG_AGO);
}

/** When a task runs after it was saved. What does not concern its timing moves nothing. */
export function timingAfterEdit(
  previous: StoredTask | undefined,
  task: TaskDefinition,
  now: number,
): Timing {
  const kept = (field: keyof TaskDefinition): boolean =>
    previous !== undefined && isDeepStrictEqual(previous[field], task[field]);
  // Just before the run that is pending, if that is overdue.
  const beforePending = Math.min(now, (previous?.nextRunAt ?? Infinity) - 1);
  if ((['schedule', 'timeZone', 'startAt', 'enabled'] as const).every(kept)) {
    const { nextRunAt, countFrom } = previous!;
    if (kept('endAt') || !task.enabled) return { nextRunAt, countFrom };
    return { nextRunAt: nextOccurrence({ ...task, countFrom }, beforePending), countFrom };
  }

  let [after, countFrom]: [number, number | null] = [now, null];
  if (task.schedule && 'every' in task.schedule) {
    countFrom = kept('schedule') && kept('startAt') ? previous!.countFrom : (task.startAt ?? now);
  } else if (onlyRun(task) !== null) {
    // A one-off is due even if its time has just passed, but it is not made due a second time.
    const isSameRun = previous !== undefined && onlyRun(previous) === onlyRun(task);
    after = isSameRun ? beforePending : LONG_AGO;
    countFrom = isSameRun ? previous.countFrom : null;
  }
  return {
    countFrom,
    nextRunAt: task.enabled ? nextOccurrence({ ...task, countFrom }, after) : null,
  };
}

export function timingAfterExecute(task: StoredTask, now: number): Timing {
  const { schedule, timeZone } = task;
  const instant = onlyRun(task);
  if (instant !== null) return { nextRunAt: null, countFrom: instant + 1 };

  let [after, countFrom]: [number, number | null] = [now, task.countFrom];
  if (schedule && 'every' in schedule && (task.startAt ?? now) <= now) {
    const from = new Date(countFrom ?? now);
    const restarted = restartCount(schedule, { timeZone, countFrom: from, now: new Date(now) });
    [after, countFrom] = [restarted.next.getTime() - 1, restarted.countFrom.getTime()];
  }
  return {
    countFrom,
    nextRunAt: task.enabled ? nextOccurrence({ ...task, countFrom }, after) : null,
  };
}
