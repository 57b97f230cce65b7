import { describeSchedule, nextRuns, type Phrase, phraseSchedule } from '../../schedule';
import { DAY, offsetSpanAt, toWallTime } from '../../schedule/wall-clock';
import type { StoredTask, TaskDefinition } from '../../store/stored-task';
import { occurrences, timingAfterEdit } from '../tasks/timing';

/** What a change of the clocks does to a schedule. */
export interface ClockRemark {
  changeAt: Date;
  /**
   * A run in a skipped hour is `moved` to its end, or `skipped`. One in a repeated hour happens
   * `once` or `twice`. The runs of an interval in hours are `shifted` to another time of day.
   */
  effect: 'moved' | 'skipped' | 'once' | 'twice' | 'shifted';
  /** The time of day that the schedule names, as 02:30. Null if it names none. */
  time: string | null;
}

export interface Forecast {
  words: string;
  /** The words as data, for the panel to translate. */
  phrase: Phrase;
  timeZone: string;
  runs: Date[];
  /** The first of them lies in the past, and so would start at once. */
  isDue: boolean;
  /** For the first change within a year that matters. */
  remark: ClockRemark | null;
}

type Timed = Parameters<typeof occurrences>[0];

const RUNS = 5;

/** When a task would run if it were saved now with this schedule, and enabled. */
export function forecast(
  previous: StoredTask | undefined,
  definition: TaskDefinition,
  now: number,
): Forecast {
  const { nextRunAt, countFrom } = timingAfterEdit(previous, definition, now);
  const task = { ...definition, countFrom };
  const runs = nextRunAt === null ? [] : [nextRunAt];
  if (nextRunAt !== null) runs.push(...occurrences(task, Math.max(nextRunAt, now), RUNS - 1));
  return {
    words: describeSchedule(task.schedule!, task.timeZone),
    phrase: phraseSchedule(task.schedule!, task.timeZone),
    timeZone: task.timeZone,
    runs: runs.map((run) => new Date(run)),
    isDue: nextRunAt !== null && nextRunAt <= now,
    remark: runs.length > 0 ? firstRemark(task, Math.max(now, task.startAt ?? now), runs) : null,
  };
}

function firstRemark(task: Timed, from: number, runs: number[]): ClockRemark | null {
  const until = Math.min(task.endAt ?? Infinity, from + 366 * DAY);
  let changeAt = from;
  while ((changeAt = offsetSpanAt(changeAt, task.timeZone).end) < until) {
    const remark = remarkOn(task, changeAt);
    // Whatever runs around the clock gains or loses an hour: that is news only when it is near.
    const isRoutine = remark?.effect === 'skipped' || remark?.effect === 'twice';
    if (remark && (!isRoutine || changeAt <= runs.at(-1)!)) return remark;
  }
  return null;
}

function remarkOn(task: Timed, changeAt: number): ClockRemark | null {
  const [schedule, start] = [task.schedule!, task.countFrom ?? task.startAt];
  if ('at' in schedule) return null;
  if ('every' in schedule && ['second', 'minute', 'hour'].includes(schedule.unit)) {
    const isShifted = schedule.unit === 'hour' && schedule.every > 1;
    return isShifted ? { changeAt: new Date(changeAt), effect: 'shifted', time: null } : null;
  }

  // The first time that the schedule names on the stretch of the dial that is skipped or repeated.
  const { offset, offsetBefore } = offsetSpanAt(changeAt, task.timeZone);
  const dialFrom = changeAt + Math.min(offset, offsetBefore);
  const length = Math.abs(offset - offsetBefore);
  const [named] = nextRuns(schedule, {
    timeZone: 'UTC',
    after: new Date(dialFrom - 1),
    count: 1,
    startAt: start === null ? undefined : new Date(toWallTime(start, task.timeZone)),
  });
  if (!named || named.getTime() >= dialFrom + length) return null;

  const [firstAfter = Infinity] = occurrences(task, changeAt - 1, 1);
  const isHourly = occurrences(task, changeAt + length - 1, 1)[0] === firstAfter + length;
  const inGap = firstAfter === changeAt && !isHourly ? 'moved' : 'skipped';
  const inRepeat = firstAfter < changeAt + length ? 'twice' : 'once';
  return {
    changeAt: new Date(changeAt),
    effect: offset > offsetBefore ? inGap : inRepeat,
    time: named.toISOString().slice(11, 16),
  };
}
