import { z } from 'zod';
import { readDays, readNumbers, readWeekdays } from './cron-field';
import { memoize } from './memoize';
import { MONTH_NAMES, WEEKDAY_NAMES } from './names';
import { Refusal, refusalAsIssue } from './refusal';
import { everMatches, type Rule } from './rule';

const MAX_LENGTH = 1000;

const ALIASES = new Map([
  ['@yearly', '0 0 1 1 *'],
  ['@annually', '0 0 1 1 *'],
  ['@monthly', '0 0 1 * *'],
  ['@weekly', '0 0 * * 0'],
  ['@weekdays', '0 0 * * 1-5'],
  ['@weekends', '0 0 * * 0,6'],
  ['@daily', '0 0 * * *'],
  ['@midnight', '0 0 * * *'],
  ['@hourly', '0 * * * *'],
  ['@minutely', '* * * * *'],
  ['@secondly', '* * * * * *'],
]);

const LONG_NAME = new RegExp(
  [...MONTH_NAMES, ...WEEKDAY_NAMES, 'sept', 'tues', 'thurs?'].join('|'),
  'gi',
);
const COMMAND = /^(?:[.~]*\/|(?!sun|mon|tue|wed|thu|fri|sat)[a-z]{3})/;
const LAST_MARK = /(?<=[ ,\d]|sun|mon|tue|wed|thu|fri|sat)lw?\b/g;
const FIVE_FIELDS =
  'Write five (minute, hour, day, month, weekday), such as "0 7 * * mon", or six with seconds first.';

type SixFields = [string, string, string, string, string, string];

export const cronSchema = z
  .string({ error: 'A cron line is a string, such as "0 7 * * mon".' })
  .max(MAX_LENGTH, `A cron line has at most ${MAX_LENGTH} characters. Use ranges and steps.`)
  .transform(refusalAsIssue(readCron));

/** Takes a line that `cronSchema` returned. */
export const cronRule = memoize(10_000, (line): Rule => {
  const [second, minute, hour, day, month, weekday] = splitFields(line);
  return {
    seconds: readNumbers('second', second),
    minutes: readNumbers('minute', minute),
    hours: readNumbers('hour', hour),
    days: readDays(day),
    months: readNumbers('month', month),
    weekdays: readWeekdays(weekday),
    dateMatches: isStarred(day) || isStarred(weekday) ? 'both' : 'either',
    followsRealClock: isStarred(minute) || isStarred(hour),
  };
});

function readCron(typed: string): string {
  const line = typed
    .trim()
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/ ?, ?(?=\w)/g, ',')
    .replace(LONG_NAME, (name) => name.slice(0, 3))
    .replace(LAST_MARK, (mark) => mark.toUpperCase());
  if (!everMatches(cronRule(line))) {
    throw new Refusal(
      `"${line}" never happens: no date has that day, month and weekday. For the last day of a month, write L as the day.`,
    );
  }
  return line;
}

function splitFields(line: string): SixFields {
  if (line === '') throw new Refusal(`The cron line is empty, with no fields. ${FIVE_FIELDS}`);
  if (line.startsWith('@') && !ALIASES.has(line)) {
    throw new Refusal(`"${line}" is not a known alias. Use ${[...ALIASES.keys()].join(', ')}.`);
  }
  const fields = (ALIASES.get(line) ?? line).split(' ');
  if (COMMAND.test(fields[5] ?? '')) {
    throw new Refusal(
      `The cron line seems to end in a command. Keep only the times: "${fields.slice(0, 5).join(' ')}".`,
    );
  }
  if (fields.length === 5) fields.unshift('0');
  if (fields.length !== 6) {
    const count = fields.length === 1 ? 'one field' : `${fields.length} fields`;
    const surplus = fields.length > 6 ? ' Leave out any year or command.' : '';
    throw new Refusal(`"${line}" has ${count}. ${FIVE_FIELDS}${surplus}`);
  }
  return fields as SixFields;
}

function isStarred(field: string): boolean {
  return field.startsWith('*') || field.startsWith('?');
}
