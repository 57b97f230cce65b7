import { z } from 'zod';
import { calendarSchema, type Calendar } from './calendar';
import { cronSchema } from './cron';
import { everySchema, type EverySchedule } from './interval';
import { unknownKeys, withKnownKeys } from './known-keys';
import { atSchema } from './one-off';
import { Refusal, refusalAsIssue } from './refusal';

export type Schedule = { cron: string } | { calendar: Calendar } | EverySchedule | { at: string };

export type ScheduleInput =
  | { cron: string }
  | { calendar: z.input<typeof calendarSchema> }
  // `string & {}` admits other spellings, yet editors still offer the units.
  | { every: number; unit: EverySchedule['unit'] | (string & {}) }
  | { at: string | Date };

const KINDS = {
  cron: withKnownKeys('A cron schedule', { cron: cronSchema }),
  calendar: withKnownKeys('A calendar schedule', { calendar: calendarSchema }),
  every: everySchema,
  at: withKnownKeys('A one-off', { at: atSchema }),
};
type Kind = keyof typeof KINDS;

const FORMS =
  "A schedule is { cron: '0 7 * * mon' }, { calendar: { … } }, { every: 15, unit: 'minute' } or { at: '2027-03-01 09:00' }.";

// Not a union: the kind is chosen first, so that a refusal speaks of that kind alone.
export const scheduleSchema: z.ZodType<Schedule, ScheduleInput> = z
  .custom<ScheduleInput>((value) => z.core.util.isObject(value), FORMS)
  .transform(refusalAsIssue(chooseKind))
  .transform(({ kind, given }, context) => {
    const result = KINDS[kind].safeParse(given);
    if (result.success) return result.data;
    for (const { path, message } of result.error.issues) {
      context.addIssue({ code: 'custom', path, message });
    }
    return z.NEVER;
  });

function chooseKind(input: ScheduleInput): { kind: Kind; given: object } {
  const given = Object.fromEntries(
    Object.entries(input).filter(([, value]) => value !== undefined),
  );
  const keys = Object.keys(given);
  const [kind, ...others] = keys.filter((key): key is Kind => Object.hasOwn(KINDS, key));
  if (others.length > 0) {
    throw new Refusal(
      `A schedule is of one kind, but this has ${[kind, ...others].join(' and ')}. Keep one, or make a task for each.`,
    );
  }
  if (kind) return { kind, given };
  if ('unit' in given) return { kind: 'every', given };
  throw new Refusal(keys.length > 0 ? `${unknownKeys(keys)} ${FORMS}` : FORMS);
}
