import { calendarRule } from './calendar';
import { cronRule } from './cron';
import { describeDates } from './describe-dates';
import { describeTimes } from './describe-times';
import { inEnglish } from './english';
import { oneOffInstant } from './one-off';
import { inTurn, type Phrase, say } from './phrase';
import type { Schedule } from './schema';
import { toWallTime } from './wall-clock';

/** A validated schedule in short English words, with times as clocks in `timeZone` show them. */
export function describeSchedule(schedule: Schedule, timeZone: string): string {
  return inEnglish(phraseSchedule(schedule, timeZone));
}

/** The same, in no language yet. */
export function phraseSchedule(schedule: Schedule, timeZone: string): Phrase {
  if ('every' in schedule) return say(`every.${schedule.unit}`, { count: schedule.every });
  if ('at' in schedule) return describeOneOff(schedule.at, timeZone);

  // The words come from the parsed rule, not the line: "*/45" is not every 45 minutes.
  const rule = 'cron' in schedule ? cronRule(schedule.cron) : calendarRule(schedule.calendar);
  return inTurn([...describeTimes(rule), ...describeDates(rule)]);
}

function describeOneOff(at: string, timeZone: string): Phrase {
  const wall = new Date(toWallTime(oneOffInstant(at, timeZone), timeZone)).toISOString();
  const [date, time] = wall.split(/[T.]/) as [string, string];
  return say('once', { date: { date }, time: { time: time.replace(/:00$/, '') } });
}
