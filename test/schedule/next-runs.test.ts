import { describe, expect, test } from 'vitest';
import { nextRuns, restartCount, scheduleSchema } from '../../server/schedule';

const BERLIN = 'Europe/Berlin';
const short = (date) => date.toISOString().replace(':00.000Z', 'Z');

function runs(schedule, after, { timeZone = 'UTC', startAt = undefined, count = 3 } = {}) {
  const options = {
    timeZone,
    count,
    after: new Date(after),
    startAt: startAt && new Date(startAt),
  };
  return nextRuns(scheduleSchema.parse(schedule), options).map(short);
}

function runsAfterExecute(schedule, oldStart, now) {
  const options = { timeZone: BERLIN, countFrom: new Date(oldStart), now: new Date(now) };
  const { countFrom, next } = restartCount(schedule, options);
  return [short(next), ...runs(schedule, next, { timeZone: BERLIN, startAt: countFrom, count: 2 })];
}

describe('a cron line', () => {
  test.each([
    ['0 0 * * fri-sun', '01-02 01-03 01-08'],
    ['0 0 * * 1-5,3', '01-04 01-05 01-06'],
    ['0 0 ? * 1#1,2L', '01-04 01-26 02-01'],
    ['0 0 10/10 * ?', '01-10 01-20 01-30'],
    ['0 0 LW * *', '01-29 02-26 03-31'],
    ['0 0 30 2 mon', '02-01 02-08 02-15'],
  ])('%s runs on %s', (cron, days) => {
    const expected = days.split(' ').map((day) => `2027-${day}T00:00Z`);
    expect(runs({ cron }, '2027-01-01T00:00Z')).toEqual(expected);
  });

  test('may run at startAt, but not before', () => {
    const options = { startAt: '2027-02-01T00:00Z', count: 1 };
    expect(runs({ cron: '@daily' }, '2027-01-01T00:00Z', options)).toEqual(['2027-02-01T00:00Z']);
  });

  test('has no runs if it matches only times that the clocks skip', () => {
    expect(runs({ cron: '* 2 * 3 0L' }, '2027-01-01T00:00Z', { timeZone: BERLIN })).toEqual([]);
  });

  test('finds a date that is 40 years off', () => {
    const found = runs({ cron: '0 0 * 2 mon#5' }, '2072-03-01T00:00Z', { timeZone: BERLIN });
    expect(found[0]).toBe('2112-02-28T23:00Z');
  });
});

describe('a one-off', () => {
  test('is spent from its instant on', () => {
    expect(runs({ at: '2027-03-01T09:00Z' }, '2027-03-01T08:59Z')).toEqual(['2027-03-01T09:00Z']);
    expect(runs({ at: '2027-03-01T09:00Z' }, '2027-03-01T09:00Z')).toEqual([]);
  });

  test('runs at the end of a gap, and in the first pass of a repeated hour', () => {
    const inBerlin = (at) => runs({ at }, '2027-01-01T00:00Z', { timeZone: BERLIN });
    expect(inBerlin('2027-03-28 02:30')).toEqual(['2027-03-28T01:00Z']);
    expect(inBerlin('2027-10-31 02:30')).toEqual(['2027-10-31T00:30Z']);
  });
});

describe('an interval', () => {
  test.each([
    [
      'counts from `after` when there is no start',
      15,
      'minute',
      undefined,
      '2027-01-01T00:07Z',
      '2027-01-01T00:22Z 2027-01-01T00:37Z',
    ],
    [
      'runs first at a start that is still to come',
      1,
      'week',
      '2027-02-01T09:00Z',
      '2027-01-01T00:00Z',
      '2027-02-01T09:00Z 2027-02-08T09:00Z',
    ],
    [
      'stays in step with a distant start',
      60,
      'second',
      '1970-01-01T00:00Z',
      '9000-01-01T00:00Z',
      '9000-01-01T00:01Z 9000-01-01T00:02Z',
    ],
    [
      'of hours ignores clock changes',
      24,
      'hour',
      '2027-03-27T08:00Z',
      '2027-03-27T08:00Z',
      '2027-03-28T08:00Z 2027-03-29T08:00Z',
    ],
    [
      'of days keeps its time of day past a gap',
      1,
      'day',
      '2027-01-01T01:30Z',
      '2027-03-27T12:00Z',
      '2027-03-28T01:00Z 2027-03-29T00:30Z',
    ],
    [
      'of days runs once in a repeated hour',
      1,
      'day',
      '2027-01-01T01:30Z',
      '2027-10-30T12:00Z',
      '2027-10-31T00:30Z 2027-11-01T01:30Z',
    ],
    [
      'of months returns to its day after a short month',
      1,
      'month',
      '2001-01-31T09:00Z',
      '2027-02-01T00:00Z',
      '2027-02-28T09:00Z 2027-03-31T08:00Z',
    ],
  ])('%s', (_, every, unit, startAt, after, expected) => {
    const options = { timeZone: BERLIN, startAt, count: 2 };
    expect(runs({ every, unit }, after, options)).toEqual(expected.split(' '));
  });
});

describe('Execute', () => {
  test.each([
    [
      'counts elapsed time from that moment',
      2,
      'hour',
      '2027-01-05T10:17Z',
      '2027-01-05T12:17Z 2027-01-05T14:17Z 2027-01-05T16:17Z',
    ],
    [
      'counts days from today',
      3,
      'day',
      '2027-01-05T10:17Z',
      '2027-01-08T01:30Z 2027-01-11T01:30Z 2027-01-14T01:30Z',
    ],
    [
      "uses up today's run in the zone, even if it is still to come",
      1,
      'day',
      '2027-01-05T23:10Z',
      '2027-01-07T01:30Z 2027-01-08T01:30Z 2027-01-09T01:30Z',
    ],
    [
      'keeps a time of day that today skips',
      1,
      'week',
      '2027-03-28T00:10Z',
      '2027-04-04T00:30Z 2027-04-11T00:30Z 2027-04-18T00:30Z',
    ],
    [
      'keeps both the 31st and a time that it skips',
      1,
      'month',
      '2030-03-31T10:00Z',
      '2030-04-30T00:30Z 2030-05-31T00:30Z 2030-06-30T00:30Z',
    ],
  ])('%s', (_, every, unit, now, expected) => {
    expect(runsAfterExecute({ every, unit }, '2027-01-01T01:30Z', now)).toEqual(
      expected.split(' '),
    );
  });
});
