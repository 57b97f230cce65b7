import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { nextRuns, scheduleSchema } from '../../server/schedule';

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;

const CHANGES = [
  ['Europe/Berlin', '2027-03-28T01:00Z'],
  ['Europe/Berlin', '2027-10-31T01:00Z'],
  ['America/New_York', '2027-03-14T07:00Z'],
  ['America/New_York', '2027-11-07T06:00Z'],
  // At midnight, by half an hour, at 02:45, by two hours, and by a whole day.
  ['America/Santiago', '2027-04-04T03:00Z'],
  ['America/Santiago', '2027-09-05T04:00Z'],
  ['Australia/Lord_Howe', '2027-04-03T15:00Z'],
  ['Australia/Lord_Howe', '2027-10-02T15:30Z'],
  ['Pacific/Chatham', '2027-09-25T14:00Z'],
  ['Antarctica/Troll', '2027-10-31T01:00Z'],
  ['Pacific/Apia', '2011-12-30T10:00Z'],
];

const range = (min, max) => Array.from({ length: max - min + 1 }, (_, index) => min + index);

/** What the clocks show each minute around a change, read with Intl rather than Temporal. */
function readClocks(timeZone, change) {
  const format = new Intl.DateTimeFormat('sv', {
    timeZone,
    dateStyle: 'short',
    timeStyle: 'short',
  });
  return range(-1500, 1500).map((minutes) => {
    const instant = change + minutes * MINUTE;
    return { instant, shown: Date.parse(`${format.format(instant).replace(' ', 'T')}Z`) };
  });
}

/** Looks at every minute in turn, as a cron daemon does. */
function plainSearch(clocks, { lists, either, followsRealClock }) {
  const matches = (shown) => {
    const date = new Date(shown);
    const day = lists.days.includes(date.getUTCDate());
    const weekday = lists.weekdays.includes(date.getUTCDay());
    return (
      lists.minutes.includes(date.getUTCMinutes()) &&
      lists.hours.includes(date.getUTCHours()) &&
      lists.months.includes(date.getUTCMonth() + 1) &&
      (either ? day || weekday : day && weekday)
    );
  };
  let handled = clocks[0].shown - MINUTE;
  const due = clocks.filter(({ shown }) => {
    if (followsRealClock) return matches(shown);
    let isDue = false;
    while (handled < shown) {
      handled += MINUTE;
      if (matches(handled)) isDue = true;
    }
    return isDue;
  });
  return due.map(({ instant }) => instant);
}

/** A cron field with the values that it stands for. Lists favour the `likely` values. */
function field(min, max, likely) {
  const all = range(min, max);
  const value = fc.oneof(fc.constantFrom(...likely), fc.integer({ min, max }));
  return fc.oneof(
    fc.constant({ text: '*', values: all }),
    fc.integer({ min: 2, max: 7 }).map((step) => ({
      text: `*/${step}`,
      values: all.filter((_, index) => index % step === 0),
    })),
    fc.tuple(value, value).map((ends) => {
      const [from, to] = ends.toSorted((a, b) => a - b);
      return { text: `${from}-${to}`, values: range(from, to) };
    }),
    fc
      .array(value, { minLength: 1, maxLength: 4 })
      .map((values) => ({ text: values.join(), values })),
  );
}

function fieldsAround(clocks, change) {
  const near = clocks.filter(({ instant }) => Math.abs(instant - change) <= 60 * MINUTE);
  const dates = near.map(({ shown }) => new Date(shown));
  const mostlyAll = (min, max, likely) =>
    fc.oneof(fc.constant({ text: '*', values: range(min, max) }), field(min, max, likely));
  return fc.record({
    minutes: field(0, 59, [0, 15, 30, 45, 59]),
    hours: field(0, 23, [23, 0, 1, 2, 3]),
    days: mostlyAll(
      1,
      31,
      dates.map((date) => date.getUTCDate()),
    ),
    months: mostlyAll(
      1,
      12,
      dates.map((date) => date.getUTCMonth() + 1),
    ),
    weekdays: mostlyAll(
      0,
      6,
      dates.map((date) => date.getUTCDay()),
    ),
  });
}

function asKind(kind, fields) {
  const { minutes, hours, days, months, weekdays } = fields;
  const lists = Object.fromEntries(
    Object.entries(fields).map(([name, { values }]) => [name, values]),
  );
  if (kind === 'calendar') {
    const followsRealClock = new Set(lists.hours).size === 24;
    return { typed: { calendar: lists }, lists, either: false, followsRealClock };
  }
  const starred = ({ text }) => text.startsWith('*');
  return {
    typed: { cron: [minutes, hours, days, months, weekdays].map(({ text }) => text).join(' ') },
    lists,
    either: !starred(days) && !starred(weekdays),
    followsRealClock: starred(minutes) || starred(hours),
  };
}

describe.each(CHANGES)('around the change in %s at %s', (timeZone, changeAt) => {
  const change = Date.parse(changeAt);
  const clocks = readClocks(timeZone, change);
  const distance = fc.oneof(
    fc.constantFrom(-1000, -1, 0, 1),
    fc.integer({ min: -180, max: 120 }).map((minutes) => minutes * MINUTE),
    fc.integer({ min: -DAY, max: 0 }),
  );

  test.each(['cron', 'calendar'])('a %s runs when a minute-by-minute search says', async (kind) => {
    const property = fc.property(fieldsAround(clocks, change), distance, (fields, fromChange) => {
      const example = asKind(kind, fields);
      const { data: schedule, error } = scheduleSchema.safeParse(example.typed);
      fc.pre(!error?.message.includes('never happens'));

      const after = change + fromChange;
      const expected = plainSearch(clocks, example).filter((instant) => instant > after);
      const actual = nextRuns(schedule, {
        timeZone,
        after: new Date(after),
        count: expected.length + 1,
      });
      expect(actual.map(Number).filter((run) => run <= clocks.at(-1).instant)).toEqual(expected);
    });
    await fc.assert(property, { seed: change, numRuns: 150 });
  });
});
