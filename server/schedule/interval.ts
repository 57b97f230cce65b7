import { z } from 'zod';
import { withKnownKeys } from './known-keys';
import {
  DAY,
  HOUR,
  MINUTE,
  SECOND,
  daysInMonth,
  startOfDay,
  toInstant,
  toWallTime,
  type WallTime,
} from './wall-clock';

const UNITS = ['second', 'minute', 'hour', 'day', 'week', 'month'] as const;
type Unit = (typeof UNITS)[number];

export interface EverySchedule {
  every: number;
  unit: Unit;
}

// The length of a month is its average, good only for limits and estimates.
const UNIT_LENGTH: Record<Unit, number> = {
  second: SECOND,
  minute: MINUTE,
  hour: HOUR,
  day: DAY,
  week: 7 * DAY,
  month: 30.436875 * DAY,
};
const MAX_YEARS = 10;
const BAD_COUNT = 'An interval is a whole number, 1 or more. For a fraction, use a smaller unit.';
const BAD_UNIT = `An interval needs one of these units: ${UNITS.join(', ')}. A year is 12 months.`;

export const everySchema = withKnownKeys('An interval', {
  every: z.int({ error: BAD_COUNT }).min(1, BAD_COUNT),
  unit: z
    .string({ error: BAD_UNIT })
    .transform((unit) => unit.trim().toLowerCase().replace(/s$/, ''))
    .pipe(z.enum(UNITS, { error: BAD_UNIT })),
}).refine(({ every, unit }) => !(every * UNIT_LENGTH[unit] > MAX_YEARS * 366 * DAY), {
  path: ['every'],
  error: `An interval is at most ${MAX_YEARS} years. For a single far date, use { at }.`,
});

/** The first run at or after `from`, in a count whose first run is `start`. */
export function firstIntervalRun(
  schedule: EverySchedule,
  timeZone: string,
  start: number,
  from: number,
): number {
  if (from <= start) return start;
  const period = schedule.every * UNIT_LENGTH[schedule.unit];
  if (isElapsedTime(schedule)) return start + Math.ceil((from - start) / period) * period;

  const wallStart = toWallTime(start, timeZone);
  // Offsets and uneven months put the estimate out by less than one period.
  for (let periods = Math.max(1, Math.floor((from - start) / period)); ; periods++) {
    const run = toInstant(addPeriods(schedule, wallStart, periods), timeZone);
    if (run >= from) return run;
  }
}

/**
 * What Execute does to an interval. The runs that follow `next` are
 * `nextRuns(schedule, { startAt: countFrom, after: next })`.
 */
export function restartCount(
  schedule: EverySchedule,
  { timeZone, countFrom, now }: { timeZone: string; countFrom: Date; now: Date },
): { countFrom: Date; next: Date } {
  const nowMs = now.getTime();
  if (isElapsedTime(schedule)) {
    return {
      countFrom: now,
      next: new Date(firstIntervalRun(schedule, timeZone, nowMs, nowMs + 1)),
    };
  }
  const oldStart = toWallTime(countFrom.getTime(), timeZone);
  const today = startOfDay(toWallTime(nowMs, timeZone)) + oldStart - startOfDay(oldStart);
  const start = startInStepWith(schedule, today, timeZone);
  const usedUp = Math.max(nowMs, toInstant(today, timeZone));
  return {
    countFrom: new Date(start),
    next: new Date(firstIntervalRun(schedule, timeZone, start, usedUp + 1)),
  };
}

/** No instant stands for a time that the clocks skip, so such a count starts whole periods earlier. */
function startInStepWith(schedule: EverySchedule, wallTime: WallTime, timeZone: string): number {
  for (let periods = 0; ; periods++) {
    const earlier = addPeriods(schedule, wallTime, -periods);
    const instant = toInstant(earlier, timeZone);
    const exists = toWallTime(instant, timeZone) === earlier;
    const keepsDayOfMonth = addPeriods(schedule, earlier, periods) === wallTime;
    if (exists && keepsDayOfMonth) return instant;
  }
}

function isElapsedTime({ unit }: EverySchedule): boolean {
  return UNIT_LENGTH[unit] < DAY;
}

function addPeriods({ every, unit }: EverySchedule, start: WallTime, periods: number): WallTime {
  if (unit !== 'month') return start + periods * every * UNIT_LENGTH[unit];
  const date = new Date(start);
  const day = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + periods * every, 1);
  return date.setUTCDate(Math.min(day, daysInMonth(date)));
}
