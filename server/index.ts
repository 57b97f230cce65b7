export { z } from 'zod';
export { entryOfEvent } from './content/event-entry';
export { parseFilters } from './content/filters';
export { siteFilters, type SiteLink, siteLinkOf } from './content/site-scope';
export {
  type ContentEvent,
  type JobContext,
  PermanentError,
  type Permission,
  type Preparation,
  type Preview,
  RetryLaterError,
  type Suggestions,
  type TaskClass,
} from './engine/classes/task-class';
export { filtersSchema } from './engine/classes/trigger-schema';
export type { RunDueResult } from './engine/engine';
export { options } from './engine/fields';
export { InputError } from './engine/input-error';
export { describeError } from './engine/jobs/describe-error';
export type { Job, WaitReason } from './engine/jobs/job';
export type { Task } from './engine/tasks/task';
export type { Command } from './maintenance/settings';
export { sendRequest } from './outgoing/send-request';
export { createIdleStrapi, type SiteFolders } from './runners/headless-site';
export { type Schedule, type ScheduleInput, timeZoneSchema } from './schedule';
export type { IndexReport } from './search/indexer';
export type { JobFailureEvent } from './service/failures';
export type { EnqueueOptions, TaskInput } from './service/inputs';
export type { SearchResult } from './service/search-calls';
export type { Site } from './service/sites';
export type { TaskClassInfo } from './service/class-calls';
export type { TaskManager } from './service/task-manager';
export type { Counts } from './store/counts';
export type { StoredFile } from './store/files';
export type { JobState } from './store/stored-job';
export type { Filters, Trigger } from './store/stored-trigger';
export { taskManager } from './task-manager';
export type { DrainReport } from './service/drainer';
export type { ClassRun } from './service/run-class';
export type { RunnerStatus } from './service/runner-calls';
export type { ReplyEvent } from './task-classes/mail/mailbox-check';
