import type { StoredTask } from '../../store/stored-task';
import { nextOccurrence, occurrences } from './timing';

export interface DueRun {
  scheduledAt: number;
  start: 'now' | 'after-previous-run' | { skippedBecause: string };
}

export interface Circumstances {
  now: number;
  /** An occurrence before this time came while no one was looking. */
  missedBefore: number;
  /** A run of the task is under way. */
  isBusy: boolean;
}

const CATCH_UP_AT_ONCE = 100;

/** What becomes of a due task's occurrences, under its `missed` and `overlap` policies. */
export function dueRuns(
  task: StoredTask,
  { now, missedBefore, isBusy }: Circumstances,
): { runs: DueRun[]; nextRunAt: number | null } {
  const first = task.nextRunAt!;

  if (task.missed === 'all') {
    const later = occurrences(task, first, 1)[0];
    const isBehind = later !== undefined && later <= now;
    const due = [first, ...(isBehind ? occurrences(task, first, CATCH_UP_AT_ONCE) : [])].filter(
      (time) => time <= now,
    );
    const runs = due.map((scheduledAt, index): DueRun => {
      if (!isBehind && first >= missedBefore) return onTime(task, scheduledAt, isBusy);
      return { scheduledAt, start: isBusy || index > 0 ? 'after-previous-run' : 'now' };
    });
    return { runs, nextRunAt: nextOccurrence(task, due.at(-1)!) };
  }

  const nextRunAt = nextOccurrence(task, now);
  if (task.missed === 'once' || first >= missedBefore) {
    return { runs: [onTime(task, first, isBusy)], nextRunAt };
  }
  const skippedBecause = 'No worker was looking when it was due, and the task skips missed runs.';
  const runs: DueRun[] = [{ scheduledAt: first, start: { skippedBecause } }];
  const recent = nextOccurrence(task, missedBefore - 1);
  if (recent !== null && recent <= now) runs.push(onTime(task, recent, isBusy));
  return { runs, nextRunAt };
}

function onTime(task: StoredTask, scheduledAt: number, isBusy: boolean): DueRun {
  if (!isBusy || task.overlap === 'allow') return { scheduledAt, start: 'now' };
  if (task.overlap === 'wait') return { scheduledAt, start: 'after-previous-run' };
  return { scheduledAt, start: { skippedBecause: 'The previous run had not finished.' } };
}
