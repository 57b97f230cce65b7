import type { Report } from '../../store/reports';
import type { StoredJob } from '../../store/stored-job';
import type { ContentEvent } from '../classes/task-class';
import { toJson } from '../json';
import type { ErrorText } from './describe-error';

export interface LogLine<Time = number> {
  at: Time;
  level: 'info' | 'warn' | 'error';
  message: string;
}

export interface AttemptError<Time = number> extends ErrorText {
  attempt: number;
  at: Time;
}

export interface Progress {
  done: number;
  total: number | null;
}

/** All that only some jobs have. A plain job that succeeds at once has none. */
export interface JobNotes {
  key?: string;
  event?: ContentEvent;
  /** The tasks whose writes led to this job, first to last. */
  chain?: string[];
  scheduledAt?: number;
  /** Attempts that have ended. */
  attempts?: number;
  /** Attempts that had ended when someone last asked for a retry: the allowance starts there. */
  attemptsBeforeRetry?: number;
  /** Workers that died with this job since its last attempt ended. */
  crashes?: number;
  errors?: AttemptError[];
  log?: LogLine[];
  progress?: Progress;
  checkpoint?: unknown;
}

/** Notes, with what a claimed job has reported about its present attempt. */
export interface LiveNotes extends JobNotes {
  startedAt?: number;
  /** Its class allows one attempt, and that may have begun. */
  mustNotRepeat?: boolean;
}

const NO_NOTES: JobNotes = Object.freeze({});

export function notesOf(job: Pick<StoredJob, 'notes'>): JobNotes {
  return job.notes === null ? NO_NOTES : JSON.parse(job.notes);
}

export function withNotes(job: StoredJob, notes: JobNotes): StoredJob {
  const json = toJson(notes);
  return { ...job, notes: json === '{}' ? null : json };
}

export function liveNotesOf(job: StoredJob, reports: Report[]): LiveNotes {
  const own = reports.filter((report) => report.jobId === job.id);
  return Object.assign({}, notesOf(job), ...own.map((report) => JSON.parse(report.content)));
}
