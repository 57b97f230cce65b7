import { z } from 'zod';
import { Refusal, refusalAsIssue } from './refusal';
import { toInstant } from './wall-clock';

const ISO_DATE_TIME =
  /^(\d{4}-\d\d-\d\d)(?:(?:T| +)(\d\d?:\d\d(?::\d\d(?:\.\d{1,9})?)?) *(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/;
const HOW_TO_WRITE =
  'Write the year first: "2027-03-01 09:00" in the task\'s time zone, or "2027-03-01T09:00:00+01:00" with an offset.';

export const atSchema = z
  .custom<string | Date>(
    (value) =>
      (typeof value === 'string' && value.length <= 64) || z.date().safeParse(value).success,
    `A one-off needs a valid Date, or a date and time as text. ${HOW_TO_WRITE}`,
  )
  .transform(refusalAsIssue(readAt));

/** Takes a value that `atSchema` returned: an instant in UTC, or a wall-clock time with no `Z`. */
export function oneOffInstant(at: string, timeZone: string): number {
  return at.endsWith('Z') ? Date.parse(at) : toInstant(Date.parse(`${at}Z`), timeZone);
}

function readAt(typed: string | Date): string {
  if (typeof typed !== 'string') return checkYear(typed.toISOString());

  const [, date, time = '00:00', offset] = ISO_DATE_TIME.exec(typed.trim().toUpperCase()) ?? [];
  if (!date) throw new Refusal(`"${typed}" is ambiguous or not a date. ${HOW_TO_WRITE}`);

  const local = `${date}T${time.replace(/^\d:/, '0$&')}`;
  let instant: Temporal.Instant;
  try {
    instant = Temporal.Instant.from(local + (offset ?? 'Z').replace('UTC', 'Z'));
  } catch {
    throw new Refusal(`"${typed}" does not exist. Check the month, day, time and offset.`);
  }
  // Rounded up, because nothing starts early.
  const iso = checkYear(instant.toString({ smallestUnit: 'millisecond', roundingMode: 'ceil' }));
  return offset ? iso : iso.replace(/(\.000)?Z$/, '');
}

function checkYear(iso: string): string {
  if (/^\d{4}-/.test(iso) && iso >= '1970') return iso;
  throw new Refusal('The date must be in the years 1970 to 9999.');
}
