import type { DefinedClass } from '../classes/registry';
import { PermanentError, RetryLaterError } from '../classes/task-class';
import { cutError, resultToJson } from '../jobs/cut';
import { describeError } from '../jobs/describe-error';
import * as moves from '../jobs/moves';
import { type JobNotes, withNotes } from '../jobs/notes';
import type { Run } from './run';

// Where a run's job goes, for each way in which an attempt can end.

export type StopReason = 'timeout' | 'cancel' | 'shutdown';

const FIRST_BACKOFF_MS = 5000;
const LONGEST_BACKOFF_MS = 3_600_000;
const LONGEST_CHOSEN_BACKOFF_MS = 365 * 86_400_000;

export function succeeded(run: Run, result: unknown, worker: string, now: number): moves.Ending {
  const keep = run.taskClass.keep === 'all';
  const hasNotes = keep && (run.hasJournal || run.job.notes !== null);
  const redact = run.hasJournal ? run.journal.redact : undefined;
  return {
    job: hasNotes
      ? withNotes(run.job, { ...notesSoFar(run), attempts: undefined, checkpoint: undefined })
      : run.job,
    state: 'succeeded',
    attempts: (run.notes.attempts ?? 0) + 1,
    startedAt: run.startedAt,
    finishedAt: now,
    worker,
    result: keep && result !== undefined ? resultToJson(result, redact) : null,
    keep,
  };
}

export function threw(run: Run, thrown: unknown, worker: string, now: number): moves.Move {
  const text = cutError(describeError(thrown), run.journal.redact);
  const { notes, error } = moves.afterFailure(notesSoFar(run), text, now);
  const attempt = error.attempt - (notes.attemptsBeforeRetry ?? 0);
  if (thrown instanceof PermanentError || attempt >= run.taskClass.maxAttempts) {
    return {
      ...moves.ended(run.job, notes, 'failed', now),
      error,
      startedAt: run.startedAt,
      worker,
    };
  }
  const runAt = now + Math.ceil(backoffMs(run.taskClass, attempt, thrown));
  return { ...moves.returned({ ...run.job, runAt }, notes), error };
}

/** Whatever the handler then returned: it was told to stop, so its work may be partial. */
export function stopped(run: Run, reason: StopReason, worker: string, now: number): moves.Move {
  if (reason === 'timeout') return threw(run, run.signal.reason, worker, now);
  const { job, startedAt } = run;
  const notes = notesSoFar(run);
  if (reason === 'cancel') {
    const attempts = (notes.attempts ?? 0) + 1;
    return { ...moves.ended(job, { ...notes, attempts }, 'cancelled', now), startedAt, worker };
  }
  if (run.taskClass.maxAttempts === 1) {
    return { ...moves.failed(job, notes, moves.INTERRUPTED, now), startedAt, worker };
  }
  return moves.returned(
    job,
    moves.withLogLine(notes, 'Its worker shut down; it will run again.', now),
  );
}

function notesSoFar(run: Run): JobNotes {
  if (!run.hasJournal) return run.notes;
  return { ...run.notes, ...run.journal.told, checkpoint: run.journal.checkpoint };
}

function backoffMs({ backoff }: DefinedClass, attempt: number, thrown: unknown): number {
  try {
    const chosen = thrown instanceof RetryLaterError ? thrown.delayMs : backoff?.(attempt);
    if (typeof chosen === 'number' && chosen >= 0)
      return Math.min(chosen, LONGEST_CHOSEN_BACKOFF_MS);
  } catch {
    // A broken backoff must not cost the job its retry.
  }
  const doubled = Math.min(FIRST_BACKOFF_MS * 2 ** (attempt - 1), LONGEST_BACKOFF_MS);
  return doubled * (1 + Math.random() / 5);
}
