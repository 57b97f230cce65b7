import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { nextRuns, scheduleSchema, timeZoneSchema } from '../../server/schedule';
import cases from './schedule-cases.json';

const taskSchema = z.object({ schedule: scheduleSchema, timeZone: timeZoneSchema });

describe('gives the expected runs', () => {
  test.each(cases.valid)('$why', (row) => {
    const { schedule, timeZone } = taskSchema.parse(row);
    const runs = nextRuns(schedule, {
      timeZone,
      after: new Date(row.after),
      count: row.next.length,
    });
    expect(runs.map((run) => run.toISOString())).toEqual(row.next);
  });
});

describe('is unchanged by storing as JSON and validating again', () => {
  test.each(cases.valid)('$why', (row) => {
    const schedule = scheduleSchema.parse(row.schedule);
    expect(scheduleSchema.parse(JSON.parse(JSON.stringify(schedule)))).toStrictEqual(schedule);
  });
});

describe('is refused for one reason', () => {
  test.each(cases.refused)('$why', (row) => {
    expect(taskSchema.safeParse(row).error?.issues).toHaveLength(1);
  });
});
