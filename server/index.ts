export { z } from 'zod';
export {
  type ContentEvent,
  type JobContext,
  PermanentError,
  type Permission,
  type TaskClass,
} from './engine/classes/task-class';
export type { RunDueResult } from './engine/engine';
export type { Job, WaitReason } from './engine/jobs/job';
export type { Task } from './engine/tasks/task';
export type { Schedule, ScheduleInput } from './schedule';
export type { JobFailureEvent } from './service/failures';
export type { EnqueueOptions, TaskInput } from './service/inputs';
export type { Site } from './service/sites';
export type { TaskClassInfo } from './service/class-calls';
export type { TaskManager } from './service/task-manager';
export type { Counts } from './store/counts';
export type { JobState } from './store/stored-job';
export type { Trigger } from './store/stored-trigger';
export { taskManager } from './task-manager';
