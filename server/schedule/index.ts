export { describeSchedule, phraseSchedule } from './describe';
export { restartCount, type EverySchedule } from './interval';
export { nextRuns, type NextRunsOptions } from './next-runs';
export type { Phrase } from './phrase';
export { scheduleSchema, type Schedule, type ScheduleInput } from './schema';
export { timeZoneSchema } from './time-zone';
