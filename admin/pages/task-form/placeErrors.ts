import type { FieldError } from '#server/http/requests';
import { calendarParts } from './schedule/scheduleValues';
import type { TaskValues } from './taskValues';

interface PlacedErrors {
  /** Nested like the form's values. */
  atFields: Record<string, unknown>;
  unplaced: string[];
}

/** Puts each error at the field that is on screen for its path. */
export function placeErrors(errors: FieldError[], values: TaskValues): PlacedErrors {
  const fields = fieldsOnScreen(values);
  const placed: PlacedErrors = { atFields: {}, unplaced: [] };

  for (const { path, message } of errors) {
    const name = path.join('.');
    const field =
      fields.find((candidate) => `${name}.`.startsWith(`${candidate}.`)) ??
      (name.startsWith('schedule') ? fields.find((f) => f.startsWith('schedule.')) : undefined);
    if (field) setOnce(placed.atFields, field.split('.'), message);
    else placed.unplaced.push(message);
  }
  return placed;
}

function fieldsOnScreen({ params, schedule, triggers }: TaskValues): string[] {
  const scheduleFields = {
    every: ['every', 'unit'],
    cron: ['cron'],
    at: ['at'],
    calendar: calendarParts.map((part) => `calendar.${part}`),
    none: [],
  }[schedule.kind].map((field) => `schedule.${field}`);

  return [
    'name',
    'description',
    'taskClass',
    'site',
    ...(params && typeof params === 'object'
      ? Object.keys(params).map((name) => `params.${name}`)
      : ['params']),
    ...scheduleFields,
    ...(schedule.kind === 'none' ? [] : ['timeZone']),
    'startAt',
    'endAt',
    ...triggers.flatMap((trigger, index) =>
      Object.keys(trigger).map((name) => `triggers.${index}.${name}`),
    ),
  ];
}

function setOnce(
  target: Record<string, unknown>,
  [key = '', ...rest]: string[],
  message: string,
): void {
  if (rest.length === 0) target[key] ??= message;
  else setOnce((target[key] ??= {}) as Record<string, unknown>, rest, message);
}
