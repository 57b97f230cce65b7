import { Refusal } from '../refusal';

export interface DateStyle {
  dateOrder?: 'day first' | 'month first';
  timeZone: string;
}

const MONTHS =
  'january february march april may june july august september october november december'.split(
    ' ',
  );
const TIME =
  /(?:^|[\sT]|, )(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)?\s*(?:([ap])\.?m\.?)?\s*(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?$/i;

function orRefusal<Value>(read: () => Value, kind: string): Value {
  try {
    return read();
  } catch (error) {
    if (error instanceof RangeError) throw new Refusal(`is not a ${kind}`);
    throw error;
  }
}

function dayFirst(
  first: number,
  second: number,
  separator: string,
  { dateOrder }: DateStyle,
): boolean {
  if (dateOrder) return dateOrder === 'day first';
  if (separator === '.' || first > 12 || first === second) return true;
  if (second > 12) return false;
  throw new Refusal('could have the day or the month first: choose the date order');
}

function readDay(text: string, style: DateStyle): Temporal.PlainDate {
  if (/^\d{5}([.,]\d+)?$/.test(text)) {
    throw new Refusal("is a spreadsheet's count of days: format the column as a date");
  }
  const parts = text
    .replace(/(?<=\d)(st|nd|rd|th)\b/i, '')
    .split(/[\s,./-]+/)
    .filter(Boolean);
  const named = parts.findIndex((part) => /^[a-z]{3,}$/i.test(part));
  const numbers = parts.filter((_, at) => at !== named);
  const isYearFirst = numbers[0]?.length === 4;
  const year = isYearFirst ? numbers.shift()! : numbers.pop();
  if (parts.length !== 3 || year?.length !== 4 || !/^\d+$/.test(year + numbers.join(''))) {
    throw new Refusal('is not a date with a year of four digits, such as 2027-03-01');
  }

  let [month, day] = numbers.map(Number) as [number, number];
  if (named >= 0) {
    [month, day] = [
      MONTHS.findIndex((name) => name.startsWith(parts[named]!.toLowerCase())) + 1,
      month,
    ];
  } else if (!isYearFirst && dayFirst(month, day, text.match(/\D/)![0], style)) {
    [month, day] = [day, month];
  }
  return orRefusal(() => new Temporal.PlainDate(Number(year), month, day), 'day of the calendar');
}

function splitTime(text: string): { rest: string; time?: Temporal.PlainTime; zone?: string } {
  const match = TIME.exec(text);
  if (!match) return { rest: text };
  const [, hours, minutes, seconds = 0, fraction = '', half, zone] = match;
  const hour =
    half && Number(hours) <= 12 ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const milliseconds = Number(fraction.padEnd(3, '0').slice(0, 3));
  return {
    rest: text.slice(0, match.index),
    time: orRefusal(
      () => new Temporal.PlainTime(hour, Number(minutes), Number(seconds), milliseconds),
      'time of day',
    ),
    zone: zone?.replace(/^[a-z]+$/i, 'UTC'),
  };
}

export function readDate(text: string, style: DateStyle): string {
  const { rest, time } = splitTime(text);
  // A spreadsheet adds midnight to a date. Another time may stand for another day.
  if (time && !time.equals('00:00'))
    throw new Refusal('has a time, and the field holds only a date');
  return readDay(rest, style).toString();
}

export function readDateTime(text: string, style: DateStyle): string {
  const { rest, time, zone = style.timeZone } = splitTime(text);
  const day = readDay(rest, style);
  const instant = orRefusal(() => day.toZonedDateTime({ timeZone: zone, plainTime: time }), 'time');
  return new Date(instant.epochMilliseconds).toISOString();
}

export function readTime(text: string): string {
  const { rest, time, zone } = splitTime(text);
  if (rest || !time || zone) throw new Refusal('is not a time such as 09:30');
  return time.toString({ fractionalSecondDigits: 3 });
}
