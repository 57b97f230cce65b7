import { allOf, inRanges, type Phrase, say } from './phrase';
import { toRanges } from './ranges';
import type { Rule } from './rule';

const MAX_LISTED_TIMES = 6;

/** The clauses for a rule's times of day: "at 07:00"; "every 15 minutes", "from 09:00 to 17:59". */
export function describeTimes({ seconds, minutes, hours }: Rule): Phrase[] {
  if (seconds.length * minutes.length * hours.length <= MAX_LISTED_TIMES) {
    const endings = isZero(seconds) ? [[]] : seconds.map((second) => [second]);
    const times = hours.flatMap((hour) =>
      minutes.flatMap((minute) => endings.map((ending) => clock(hour, minute, ...ending))),
    );
    return [say('time.list', { list: allOf(times) })];
  }
  if (isZero(seconds) && isZero(minutes)) return describeFullHours(hours);

  const clauses = isZero(seconds) ? [] : [describeField('second', seconds)];
  if (minutes.length < 60 || isZero(seconds)) clauses.push(describeField('minute', minutes));
  if (hours.length === 24) return clauses;

  const count = stepOf(hours, 24);
  if (count) return [...clauses, say('every.hour', { count })];
  const windows = toRanges(hours).map(([first, last]) =>
    say('range', { first: clock(first, 0), last: clock(last, 59) }),
  );
  return [...clauses, say('time.from', { list: allOf(windows) })];
}

function describeFullHours(hours: readonly number[]): Phrase[] {
  const [count, hourly] = [stepOf(hours, 24), say('every.hour', { count: 1 })];
  if (count) return count === 1 ? [hourly] : [say('minute.zero'), say('every.hour', { count })];

  const ranges = toRanges(hours);
  if (ranges.length === 1) {
    const [first, last] = ranges[0]!;
    return [hourly, say('time.between', { first: clock(first, 0), last: clock(last, 0) })];
  }
  const list = allOf(inRanges('time.range', hours, (hour) => clock(hour, 0)));
  return [...(ranges.length < hours.length ? [hourly] : []), say('time.list', { list })];
}

function describeField(unit: 'second' | 'minute', values: readonly number[]): Phrase {
  const step = stepOf(values, 60);
  if (step) return say(`every.${unit}`, { count: step });
  if (isZero(values)) return say('minute.zero');

  const [first, last] = [values[0]!, values.at(-1)!];
  if (first < last && toRanges(values).length === 1) return say(`${unit}.range`, { first, last });
  // The noun agrees with the number that stands next to it.
  return say(`${unit}.list`, { list: allOf(inRanges('time.range', values)), count: last });
}

/** A step counts only where it stays even as the field starts again. */
function stepOf(values: readonly number[], size: number): number | undefined {
  const step = size / values.length;
  const isEven = values.length > 1 && values.every((value, index) => value === index * step);
  return isEven ? step : undefined;
}

function isZero(values: readonly number[]): boolean {
  return values.length === 1 && values[0] === 0;
}

function clock(...parts: number[]): Phrase {
  return { time: parts.map((part) => String(part).padStart(2, '0')).join(':') };
}
