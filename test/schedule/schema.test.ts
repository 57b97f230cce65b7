import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeSchedule, scheduleSchema, timeZoneSchema } from '../../server/schedule';

const midnight = { hours: [0], minutes: [0] };

describe('a schedule', () => {
  test.each([
    [{ cron: ' 0  9 * JULY Monday-Thurs\n' }, { cron: '0 9 * jul mon-thu' }],
    [{ cron: '0 9 1, 15,l * fril' }, { cron: '0 9 1,15,L * friL' }],
    [{ cron: '@Daily', at: undefined }, { cron: '@daily' }],
    [
      { every: 2, unit: ' Hours' },
      { every: 2, unit: 'hour' },
    ],
    [{ at: new Date('2027-03-01T08:00Z') }, { at: '2027-03-01T08:00:00.000Z' }],
    [{ at: '2027-03-01T09:00:00+01:00' }, { at: '2027-03-01T08:00:00.000Z' }],
    [{ at: '2027-03-01t08:00:00.0001z' }, { at: '2027-03-01T08:00:00.001Z' }],
    [{ at: '2027-03-01 9:00' }, { at: '2027-03-01T09:00:00' }],
    [{ at: '2027-03-01' }, { at: '2027-03-01T00:00:00' }],
  ])('%j is stored as %j, and stays so', (typed, stored) => {
    expect(scheduleSchema.parse(typed)).toStrictEqual(stored);
    expect(scheduleSchema.parse(stored)).toStrictEqual(stored);
  });

  test('has its calendar lists sorted, and omitted date lists ticked in full', () => {
    const { calendar } = scheduleSchema.parse({ calendar: { hours: [17, 9, 9], minutes: [0] } });
    expect(calendar.hours).toEqual([9, 17]);
    expect(calendar.weekdays).toEqual([0, 1, 2, 3, 4, 5, 6]);
  });

  test.each([
    ['0 7 * * *', "{ cron: '0 7 * * mon' }"],
    [null, 'A schedule is'],
    [{}, 'A schedule is'],
    [{ corn: '* * * * *' }, 'Unknown key "corn"'],
    [{ cron: '@daily', timezone: 'UTC' }, 'Put timeZone, startAt and endAt on the task'],
    [{ cron: '@daily', every: 1, unit: 'day' }, 'this has cron and every'],
    [{ cron: 5 }, 'is a string'],
    [{ cron: ' ' }, 'is empty'],
    [{ cron: '* * * *' }, 'has 4 fields. Write five'],
    [{ cron: '0 0 0 * * ? 2027' }, 'Leave out any year'],
    [{ cron: '*/5 * * * * /usr/bin/true' }, 'Keep only the times: "*/5 * * * *"'],
    [{ cron: '@reboot' }, 'not a known alias'],
    [{ cron: '0 22-2 * * *' }, 'runs backwards. To wrap around, write "22-23,0-2"'],
    [{ cron: '0 0 * * fri-mon' }, 'write "fri-sat,sun-mon"'],
    [{ cron: '0 0 * dec-feb *' }, 'write "dec,jan-feb"'],
    [{ cron: '0 24 * * *' }, '"24" is not valid in the hour field, which takes 0-23'],
    [{ cron: '0 0 0 * * mondy' }, '"mondy" is not valid in the weekday field'],
    [{ cron: 'H * * * *' }, 'not valid in the minute field'],
    [{ cron: '1,,2 * * * *' }, 'stray comma'],
    [{ cron: '*/0 * * * *' }, 'step of zero'],
    [{ cron: '*/90 * * * *' }, "{ every: 90, unit: 'minute' }"],
    [{ cron: '0 0 * * 2#6' }, '2L for the last'],
    [{ cron: '0 0 30 2 *' }, 'never happens'],
    [{ cron: '0 0 */20 * 1#2' }, 'never happens'],
    [{ cron: '1,'.repeat(600) }, 'at most 1000 characters'],
    [{ calendar: { ...midnight, weekdays: [] } }, 'No weekday is ticked'],
    [{ calendar: { ...midnight, weekdays: [7] } }, 'with Sunday as 0'],
    [{ calendar: { ...midnight, weekday: [1] } }, 'Unknown key "weekday"'],
    [{ calendar: { ...midnight, months: [2], days: [30] } }, 'never happens'],
    [{ calendar: { ...midnight, days: Array(101).fill(0) } }, 'too long'],
    [{ calendar: { hours: [9] } }, 'List the minutes'],
    [{ every: 1.5, unit: 'hour' }, 'use a smaller unit'],
    [{ every: 1, unit: 'year' }, 'A year is 12 months'],
    [{ every: 5 }, 'needs one of these units'],
    [{ unit: 'day' }, 'whole number'],
    [{ every: 121, unit: 'month' }, 'at most 10 years'],
    [{ at: '01/04/2027 09:00' }, 'Write the year first'],
    [{ at: '2027-02-30 09:00' }, 'does not exist'],
    [{ at: '0027-03-01 09:00' }, 'years 1970 to 9999'],
    [{ at: new Date(NaN) }, 'valid Date'],
  ])('is refused with $1', (typed, message) => {
    const issues = scheduleSchema.safeParse(typed).error?.issues;
    expect(issues?.map((issue) => issue.message)).toEqual([expect.stringContaining(message)]);
  });

  test('is refused at the path of the bad value', () => {
    const { error } = scheduleSchema.safeParse({ calendar: { hours: [9, 24], minutes: [0] } });
    expect(error.issues[0].path).toEqual(['calendar', 'hours', 1]);
  });

  test('is refused, or else stable and describable, whatever is typed', async () => {
    const piece = fc.constantFrom(...'* ? 0 1 5 7 31 60 L w # - / , sun jul'.split(' '));
    const field = fc.oneof(
      { weight: 4, arbitrary: fc.constantFrom('*', '1', '*/2') },
      fc.string({ unit: piece, maxLength: 4 }),
    );
    const cron = fc.array(field, { minLength: 5, maxLength: 6 }).map((all) => all.join(' '));
    const value = fc.oneof(cron, fc.jsonValue({ maxDepth: 1 }));
    const key = fc.constantFrom('cron', 'calendar', 'every', 'unit', 'at');
    const property = fc.property(
      fc.oneof(fc.record({ cron }), fc.dictionary(key, value)),
      (typed) => {
        const { data } = scheduleSchema.safeParse(typed);
        if (!data) return;
        expect(scheduleSchema.parse(data)).toEqual(data);
        expect(describeSchedule(data, 'UTC')).not.toMatch(/undefined|NaN/);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

describe('a time zone', () => {
  test.each([
    ['europe/berlin', 'Europe/Berlin'],
    ['utc', 'UTC'],
    [' America/New York ', 'America/New_York'],
    ['ASIA/KOLKATA', 'Asia/Kolkata'],
  ])('%j is stored as %j', (typed, stored) => {
    expect(timeZoneSchema.parse(typed)).toBe(stored);
  });

  test.each([
    ['Europe/Berlim', 'Did you mean "Europe/Berlin"?'],
    ['Tokyo', 'Did you mean "Asia/Tokyo"?'],
    ['+01:00', 'is an offset'],
    ['UTC+1', 'is an offset'],
    ['', 'Use an IANA name'],
    [1, 'is a string'],
  ])('%j is refused with: %s', (typed, message) => {
    expect(timeZoneSchema.safeParse(typed).error?.issues[0].message).toContain(message);
  });
});
