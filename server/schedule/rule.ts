import { DAY, HOUR, MINUTE, SECOND, daysInMonth, startOfDay, type WallTime } from './wall-clock';

/** A day of the month; `L` is the last, and `LW` the last from Monday to Friday. */
export type Day = number | 'L' | 'LW';

/** A weekday from Sunday as 0, perhaps only its first to fifth, or last, in the month. */
export interface Weekday {
  weekday: number;
  nth?: 1 | 2 | 3 | 4 | 5 | 'last';
}

/** The wall-clock times that a cron line or a calendar picks. Lists of numbers ascend. */
export interface Rule {
  seconds: readonly number[];
  minutes: readonly number[];
  hours: readonly number[];
  days: readonly Day[];
  months: readonly number[];
  weekdays: readonly Weekday[];
  /** Whether a date must match both `days` and `weekdays`, or either. */
  dateMatches: 'both' | 'either';
  /** If so, nothing runs for a skipped hour, and a repeated hour runs twice. */
  followsRealClock: boolean;
}

/** The first match from `from` up to, and not including, `until`. */
export function firstMatch(rule: Rule, from: WallTime, until: WallTime): WallTime | undefined {
  const date = new Date(startOfDay(from));
  while (date.getTime() < until) {
    if (!rule.months.includes(date.getUTCMonth() + 1)) {
      date.setUTCMonth(date.getUTCMonth() + 1, 1);
      continue;
    }
    const midnight = date.getTime();
    const time = matchesDate(rule, date) ? firstTimeOfDay(rule, from - midnight) : undefined;
    if (time !== undefined) return midnight + time < until ? midnight + time : undefined;
    date.setTime(midnight + DAY);
  }
  return undefined;
}

export function everMatches(rule: Rule): boolean {
  // Any 28 years within a century hold every layout that a year can have.
  return firstMatch(rule, Date.UTC(2000, 0), Date.UTC(2028, 0)) !== undefined;
}

function matchesDate(rule: Rule, date: Date): boolean {
  const byDay = rule.days.some((day) => isDay(date, day));
  const byWeekday = rule.weekdays.some((weekday) => isWeekday(date, weekday));
  return rule.dateMatches === 'both' ? byDay && byWeekday : byDay || byWeekday;
}

function isDay(date: Date, day: Day): boolean {
  if (typeof day === 'number') return date.getUTCDate() === day;
  const daysLeft = daysInMonth(date) - date.getUTCDate();
  if (day === 'L') return daysLeft === 0;
  const weekday = date.getUTCDay();
  return weekday === 5 ? daysLeft <= 2 : daysLeft === 0 && weekday >= 1 && weekday <= 4;
}

function isWeekday(date: Date, { weekday, nth }: Weekday): boolean {
  if (date.getUTCDay() !== weekday) return false;
  if (nth === 'last') return date.getUTCDate() + 7 > daysInMonth(date);
  return nth === undefined || Math.ceil(date.getUTCDate() / 7) === nth;
}

function firstTimeOfDay(rule: Rule, earliest: number): number | undefined {
  for (const hour of rule.hours) {
    if ((hour + 1) * HOUR <= earliest) continue;
    for (const minute of rule.minutes) {
      const minuteStart = hour * HOUR + minute * MINUTE;
      if (minuteStart + MINUTE <= earliest) continue;
      const second = rule.seconds.find((value) => minuteStart + value * SECOND >= earliest);
      if (second !== undefined) return minuteStart + second * SECOND;
    }
  }
  return undefined;
}
