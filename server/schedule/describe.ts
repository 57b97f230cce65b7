import { calendarRule } from './calendar';
import { cronRule } from './cron';
import { describeDates } from './describe-dates';
import { describeTimes } from './describe-times';
import { MONTH_NAMES } from './names';
import { oneOffInstant } from './one-off';
import type { Schedule } from './schema';
import { toWallTime } from './wall-clock';

/** A validated schedule in short English words, with times as clocks in `timeZone` show them. */
export function describeSchedule(schedule: Schedule, timeZone: string): string {
  if ('every' in schedule) {
    const { every, unit } = schedule;
    return every === 1 ? `Every ${unit}` : `Every ${every} ${unit}s`;
  }
  if ('at' in schedule) return describeOneOff(schedule.at, timeZone);

  // The words come from the parsed rule, not the line: "*/45" is not every 45 minutes.
  const rule = 'cron' in schedule ? cronRule(schedule.cron) : calendarRule(schedule.calendar);
  return [describeTimes(rule), ...describeDates(rule)].join(', ');
}

function describeOneOff(at: string, timeZone: string): string {
  const wall = new Date(toWallTime(oneOffInstant(at, timeZone), timeZone));
  const date = `${wall.getUTCDate()} ${MONTH_NAMES[wall.getUTCMonth()]} ${wall.getUTCFullYear()}`;
  const time = wall.toISOString().replace(/^.*T(\d\d:\d\d)(?::00|(:\d\d)).*$/, '$1$2');
  return `Once, on ${date} at ${time}`;
}
