export { describeSchedule } from './describe';
export { restartCount, type EverySchedule } from './interval';
export { nextRuns, type NextRunsOptions } from './next-runs';
export { scheduleSchema, type Schedule, type ScheduleInput } from './schema';
export { timeZoneSchema } from './time-zone';
