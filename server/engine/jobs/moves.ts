import { AFTER_PREVIOUS_RUN } from '../../store/queue';
import type { JobRecord } from '../../store/records';
import type { FinalState, StoredJob } from '../../store/stored-job';
import { appendError, cutLog } from './cut';
import type { ErrorText } from './describe-error';
import { type AttemptError, type JobNotes, type LogLine, notesOf, withNotes } from './notes';

/** A job that has ended. */
export interface Ending extends JobRecord {
  /** False if it is only counted. */
  keep: boolean;
  error?: AttemptError;
}

/** A job that goes back into the queue. */
export interface Return {
  job: StoredJob;
  state: 'waiting';
  error?: AttemptError;
}

/** Where a job goes when it leaves the queue or a claim. */
export type Move = Ending | Return;

export const INTERRUPTED: ErrorText = {
  message: 'Interrupted: its worker stopped while it ran, and its class allows only one attempt.',
  stack: null,
};

/** Without its key, which a newer job may hold by now. */
export function returned(job: StoredJob, notes: JobNotes = notesOf(job)): Return {
  return { job: withNotes(job, { ...notes, key: undefined }), state: 'waiting' };
}

export function ended(job: StoredJob, notes: JobNotes, state: FinalState, now: number): Ending {
  const runAt = job.runAt === AFTER_PREVIOUS_RUN ? now : job.runAt;
  return {
    job: withNotes({ ...job, runAt }, { ...notes, attempts: undefined }),
    state,
    attempts: notes.attempts ?? 0,
    startedAt: null,
    finishedAt: now,
    worker: null,
    result: null,
    keep: true,
  };
}

/** Counts the attempt, and adds its error. */
export function afterFailure(
  notes: JobNotes,
  text: ErrorText,
  now: number,
): { notes: JobNotes; error: AttemptError } {
  const error = { attempt: (notes.attempts ?? 0) + 1, at: now, ...text };
  const errors = appendError(notes.errors, error);
  return { notes: { ...notes, attempts: error.attempt, crashes: undefined, errors }, error };
}

export function failed(job: StoredJob, before: JobNotes, text: ErrorText, now: number): Ending {
  const { notes, error } = afterFailure(before, text, now);
  return { ...ended(job, notes, 'failed', now), error };
}

export function cancelled(job: StoredJob, now: number): Ending {
  return ended(job, notesOf(job), 'cancelled', now);
}

export function withLogLine(notes: JobNotes, message: string, now: number): JobNotes {
  const line: LogLine = { at: now, level: 'warn', message };
  return { ...notes, log: cutLog([...(notes.log ?? []), line]) };
}
