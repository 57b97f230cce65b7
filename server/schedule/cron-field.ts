import { memoize } from './memoize';
import { MONTH_NAMES, WEEKDAY_NAMES } from './names';
import { Refusal } from './refusal';
import type { Day, Weekday } from './rule';

interface Field {
  label: string;
  min: number;
  max: number;
  names?: readonly string[];
  /** What the field takes besides numbers, for messages. */
  extras?: string;
}

const FIELDS = {
  second: { label: 'second', min: 0, max: 59 },
  minute: { label: 'minute', min: 0, max: 59 },
  hour: { label: 'hour', min: 0, max: 23 },
  dayOfMonth: {
    label: 'day',
    min: 1,
    max: 31,
    extras: 'L for the last day or LW for the last from Monday to Friday',
  },
  month: { label: 'month', min: 1, max: 12, names: MONTH_NAMES, extras: 'jan-dec' },
  dayOfWeek: {
    label: 'weekday',
    min: 0,
    max: 7,
    names: WEEKDAY_NAMES,
    extras: 'sun-sat, fri#2 for the second Friday or friL for the last',
  },
} satisfies Record<string, Field>;

type FieldName = keyof typeof FIELDS;

export function readNumbers(name: FieldName, text: string): number[] {
  const values = text.split(',').flatMap((term) => expandTerm(`${name} ${term}`));
  return [...new Set(values)].sort((a, b) => a - b);
}

export function readDays(text: string): Day[] {
  const terms = new Set(text.split(','));
  const fromEnd = (['L', 'LW'] as const).filter((term) => terms.delete(term));
  return [...(terms.size > 0 ? readNumbers('dayOfMonth', [...terms].join()) : []), ...fromEnd];
}

export function readWeekdays(text: string): Weekday[] {
  return text.split(',').flatMap((term): Weekday[] => {
    const [, day = term, last, nth] = /^(\d|[a-z]{3})(?:(L)|#(\d+))$/.exec(term) ?? [];
    if (nth !== undefined && (Number(nth) < 1 || Number(nth) > 5)) {
      throw new Refusal(
        `"${term}" never happens: a month has at most five of each weekday. Write ${day}#1 to ${day}#5, or ${day}L for the last.`,
      );
    }
    const position = (last ? 'last' : nth && Number(nth)) as Weekday['nth'];
    return readNumbers('dayOfWeek', day).map((value) => ({ weekday: value % 7, nth: position }));
  });
}

// cron-parser is given one term at a time: it refuses lists that overlap, such as 1-5,3, and its
// errors do not name the field.
const expandTerm = memoize(2000, (key): readonly number[] => {
  const [name, term] = key.split(' ') as [FieldName, string];
  const field: Field = FIELDS[name];
  // Narrower than cron-parser, whose H picks a different time in each process.
  const parts = /^(?:[*?]|(\d+|[a-z]{3})(?:-(\d+|[a-z]{3}))?)(?:\/(\d+))?$/.exec(term);
  if (!parts) throw unreadable(field, term);

  const [, from, to, step] = parts;
  if (step !== undefined) checkStep(field, term, Number(step));
  try {
    const line = Object.keys(FIELDS).map((other) => (other === name ? term : '*'));
    // Loaded by the first cron line, and not by every boot.
    const { CronExpressionParser } = require('cron-parser') as typeof import('cron-parser');
    const { values } = CronExpressionParser.parse(line.join(' '), { tz: 'UTC' }).fields[name];
    return values.map(Number);
  } catch {
    throw (from && to && backwards(field, from, to)) || unreadable(field, term);
  }
});

function checkStep(field: Field, term: string, step: number): void {
  if (step === 0) {
    throw new Refusal(`"${term}" in the ${field.label} field has a step of zero. Use 1 or more.`);
  }
  if (step > field.max - field.min + 1) {
    throw new Refusal(
      `"${term}" steps past the end of the ${field.label} field (${field.min}-${field.max}), where cron starts counting again. ` +
        `Use an interval: { every: ${step}, unit: '${field.label.replace('weekday', 'day')}' }.`,
    );
  }
}

function backwards(field: Field, from: string, to: string): Refusal | undefined {
  const [start, end] = [valueOf(field, from), valueOf(field, to)];
  if (!(field.min <= end && end < start && start <= field.max)) return undefined;

  const last = field.names ? field.min + field.names.length - 1 : field.max;
  const spell = (value: number): string =>
    (/^\d/.test(from) ? undefined : field.names?.[value - field.min]?.slice(0, 3).toLowerCase()) ??
    String(value);
  const head = start >= last ? from : `${from}-${spell(last)}`;
  const tail = end === field.min ? to : `${spell(field.min)}-${to}`;
  return new Refusal(
    `The range "${from}-${to}" in the ${field.label} field runs backwards. To wrap around, write "${head},${tail}".`,
  );
}

function valueOf(field: Field, word: string): number {
  const index = field.names?.findIndex((name) => name.toLowerCase().startsWith(word)) ?? -1;
  return index === -1 ? Number(word) : field.min + index;
}

function unreadable({ label, min, max, extras }: Field, term: string): Refusal {
  if (term === '') return new Refusal(`The ${label} field has a stray comma. Remove it.`);
  return new Refusal(
    `"${term}" is not valid in the ${label} field, which takes ${min}-${max}${extras ? `, ${extras}` : ''}. ` +
      'Write * for all, 1,3 for a list, 1-5 for a range or */2 for a step.',
  );
}
