import { allOf } from './lists';
import { toRanges } from './ranges';
import type { Rule } from './rule';

const MAX_LISTED_TIMES = 6;

/** The times of day of a rule: "At 07:00", "Every 15 minutes, from 09:00 to 17:59". */
export function describeTimes({ seconds, minutes, hours }: Rule): string {
  if (seconds.length * minutes.length * hours.length <= MAX_LISTED_TIMES) {
    const endings = seconds.join() === '0' ? [''] : seconds.map((second) => `:${pad(second)}`);
    const times = hours.flatMap((hour) =>
      minutes.flatMap((minute) => endings.map((ending) => `${pad(hour)}:${pad(minute)}${ending}`)),
    );
    return `At ${allOf(times)}`;
  }

  const withinHour = `${toField(seconds, 60)} ${toField(minutes, 60)}`;
  const hourField = toField(hours, 24);
  if (withinHour === '0 0' || hourField.startsWith('*')) return inWords(withinHour, hourField);

  // cronstrue would call the whole of an hour "at 09:00".
  const windows = toRanges(hours).map(([first, last]) => `${pad(first)}:00 to ${pad(last)}:59`);
  return `${inWords(withinHour, '*')}, from ${allOf(windows)}`;
}

function inWords(withinHour: string, hourField: string): string {
  const { default: cronstrue } = require('cronstrue') as typeof import('cronstrue');
  return cronstrue.toString(`${withinHour} ${hourField} * * *`, { use24HourTimeFormat: true });
}

/** Writes a step only where it stays even as the field starts again. */
function toField(values: readonly number[], size: number): string {
  if (values.length === size) return '*';
  const step = size / values.length;
  if (values.length > 1 && values.every((value, index) => value === index * step)) {
    return `*/${step}`;
  }
  return toRanges(values)
    .map(([first, last]) => (first === last ? first : `${first}-${last}`))
    .join();
}

function pad(value: number): string {
  return String(value).padStart(2, '0');
}
