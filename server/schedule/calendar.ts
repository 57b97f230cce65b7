import { z } from 'zod';
import { withKnownKeys } from './known-keys';
import { Refusal, refusalAsIssue } from './refusal';
import { everMatches, type Rule } from './rule';

const MAX_LIST_LENGTH = 100;

const boxesSchema = withKnownKeys('A calendar', {
  months: ticked('month', 1, 12).default(() => range(1, 12)),
  days: ticked('day', 1, 31).default(() => range(1, 31)),
  weekdays: ticked('weekday', 0, 6, ', with Sunday as 0').default(() => range(0, 6)),
  // These have no default: a forgotten `minutes` would run sixty times an hour.
  hours: ticked('hour', 0, 23),
  minutes: ticked('minute', 0, 59),
});

export type Calendar = z.output<typeof boxesSchema>;

export const calendarSchema = boxesSchema.transform(
  refusalAsIssue((calendar: Calendar) => {
    if (everMatches(calendarRule(calendar))) return calendar;
    throw new Refusal(
      'This calendar never happens: none of its months has any of its days. Tick an earlier day or a longer month.',
    );
  }),
);

export function calendarRule({ months, days, weekdays, hours, minutes }: Calendar): Rule {
  return {
    seconds: [0],
    minutes,
    hours,
    days,
    months,
    weekdays: weekdays.map((weekday) => ({ weekday })),
    dateMatches: 'both',
    followsRealClock: hours.length === 24,
  };
}

function ticked(
  noun: string,
  min: number,
  max: number,
  note = '',
): z.ZodType<number[], readonly number[]> {
  const allowed = `whole numbers from ${min} to ${max}${note}`;
  const error = `A calendar's ${noun}s are ${allowed}.`;
  // The length comes first, so that a huge list is one issue and not one for each entry.
  return z
    .custom<readonly number[]>(Array.isArray, `List the ${noun}s to run in, as ${allowed}.`)
    .refine(
      (list) => list.length > 0,
      `No ${noun} is ticked, so this would never run. Tick at least one.`,
    )
    .refine(
      (list) => list.length <= MAX_LIST_LENGTH,
      `The list is too long. Give each ${noun} once.`,
    )
    .pipe(z.array(z.int({ error }).min(min, error).max(max, error)).readonly())
    .transform((values) => range(min, max).filter((value) => values.includes(value)));
}

function range(min: number, max: number): number[] {
  return Array.from({ length: max - min + 1 }, (_, index) => min + index);
}
