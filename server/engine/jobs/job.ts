import { AFTER_PREVIOUS_RUN } from '../../store/queue';
import type { JobRecord } from '../../store/records';
import type { JobState, StoredJob } from '../../store/stored-job';
import { mask } from '../classes/secrets';
import type { ContentEvent } from '../classes/task-class';
import type { ErrorText } from './describe-error';
import { type AttemptError, type LiveNotes, type LogLine, notesOf, type Progress } from './notes';

/** Its time; the task's previous run; a paused queue; a worker with its class; any worker. */
export type WaitReason = 'time' | 'turn' | 'resume' | 'class' | 'worker';

/** A job as people see it, in any state. */
export interface Job {
  id: string;
  taskClass: string;
  queue: string;
  state: JobState;
  site: string | null;
  /** The `documentId` of the task that made it. */
  taskId: string | null;
  key: string | null;
  priority: number;
  attempts: number;
  /** With secrets masked. */
  params: Record<string, unknown>;
  result: unknown;
  /** The last attempt's error, unless a later one succeeded. */
  error: ErrorText | null;
  errors: AttemptError<Date>[];
  log: LogLine<Date>[];
  progress: Progress | null;
  event: ContentEvent | null;
  /** The occurrence of its task's schedule that it is for. */
  scheduledAt: Date | null;
  /** Null while it waits for its task's previous run. */
  runAt: Date | null;
  startedAt: Date | null;
  finishedAt: Date | null;
  worker: string | null;
  /** Null for a job that waits only for a free slot, or does not wait. */
  waitsFor: WaitReason | null;
}

export const toDate = (time: number | null | undefined): Date | null =>
  time === null || time === undefined ? null : new Date(time);

export function showJob(job: StoredJob, state: JobState, notes: LiveNotes = notesOf(job)): Job {
  const { id, taskClass, queue, site, taskId, priority } = job;
  const last = state === 'succeeded' ? undefined : notes.errors?.at(-1);
  return {
    id,
    taskClass,
    queue,
    state,
    site,
    taskId,
    key: notes.key ?? null,
    priority,
    attempts: (notes.attempts ?? 0) + (state === 'running' ? 1 : 0),
    params: mask(job.params),
    result: null,
    error: last ? { message: last.message, stack: last.stack } : null,
    errors: (notes.errors ?? []).map((error) => ({ ...error, at: new Date(error.at) })),
    log: (notes.log ?? []).map((line) => ({ ...line, at: new Date(line.at) })),
    progress: notes.progress ?? null,
    event: notes.event ?? null,
    scheduledAt: toDate(notes.scheduledAt),
    runAt: job.runAt === AFTER_PREVIOUS_RUN ? null : new Date(job.runAt),
    startedAt: toDate(notes.startedAt),
    finishedAt: null,
    worker: null,
    waitsFor: null,
  };
}

export function showRecord(record: JobRecord): Job {
  return {
    ...showJob(record.job, record.state),
    attempts: record.attempts,
    result: JSON.parse(record.result ?? 'null'),
    startedAt: toDate(record.startedAt),
    finishedAt: new Date(record.finishedAt),
    worker: record.worker,
  };
}
