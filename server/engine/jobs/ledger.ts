import * as counts from '../../store/counts';
import * as queue from '../../store/queue';
import * as records from '../../store/records';
import type { Session } from '../../store/session';
import type { StoredJob } from '../../store/stored-job';
import type { StoredTask } from '../../store/stored-task';
import * as turns from '../../store/turns';
import { detach } from '../detach';
import type { Surroundings } from '../surroundings';
import { deleteSpent } from '../tasks/spent';
import { endTurns } from '../tasks/turns';
import { cancelled, type Ending, type Move } from './moves';
import type { AttemptError } from './notes';

export interface Failure {
  job: StoredJob;
  error: AttemptError;
  willRetry: boolean;
}

/** `task` is as it was before this run ended. A listener that throws undoes the whole write. */
export type TaskRunListener = (sql: Session, task: StoredTask, ending: Ending) => Promise<void>;

const CANCELS_AT_ONCE = 1000;

/** The one way in which jobs go back to the queue or come to an end, with all that follows. */
export class Ledger {
  /** How many jobs have ended through this process. */
  endings = 0;
  readonly #moveListeners = new Set<(move: Move) => void>();
  readonly #runListeners: TaskRunListener[] = [];

  constructor(
    private readonly around: Surroundings,
    private readonly onFailure: (failure: Failure) => void,
  ) {}

  /** Tells of each move that this process commits. Gives the function that ends that. */
  onMove(listener: (move: Move) => void): () => void {
    this.#moveListeners.add(listener);
    return () => this.#moveListeners.delete(listener);
  }

  /** The listener is awaited in the transaction that ends a run of a task, with the task locked. */
  onTaskRun(listener: TaskRunListener): void {
    this.#runListeners.push(listener);
  }

  /** The jobs must have been taken from where they lay, in this same transaction. */
  async post(sql: Session, moves: Move[]): Promise<void> {
    const returns = moves.filter((move) => move.state === 'waiting').map((move) => move.job);
    const endings = moves.filter((move) => move.state !== 'waiting');
    if (returns.length > 0) {
      await queue.add(sql, returns);
      this.around.signals.afterCommit(sql, 'jobs');
    }
    await records.add(
      sql,
      endings.filter((ending) => ending.keep),
    );
    await counts.add(sql, tally(endings));
    await this.#tellTasks(
      sql,
      endings.filter((ending) => ending.job.taskId !== null && ending.state !== 'skipped'),
    );
    sql.afterCommit(() => detach(() => this.#announce(moves, endings.length)));
  }

  async cancelWaiting(sql: Session, task: StoredTask): Promise<void> {
    for (;;) {
      const jobs = await queue.take(sql, { taskId: task.documentId }, CANCELS_AT_ONCE);
      if (jobs.length === 0) return;
      await this.#cancel(sql, jobs);
    }
  }

  /** Cancels the waiting runs that make a task busy, and leaves its triggered jobs. */
  async cancelTurns(sql: Session, task: StoredTask): Promise<void> {
    // Each turn that ends lets the next in line take one.
    for (;;) {
      const jobs: StoredJob[] = [];
      for (const { id } of await turns.ofTasks(sql, [task.documentId])) {
        jobs.push(...(await queue.take(sql, { id }, 1)));
      }
      if (jobs.length === 0) return;
      await this.#cancel(sql, jobs);
    }
  }

  #cancel(sql: Session, jobs: StoredJob[]): Promise<void> {
    const now = this.around.clock.now();
    return this.post(
      sql,
      jobs.map((job) => cancelled(job, now)),
    );
  }

  async #tellTasks(sql: Session, endings: Ending[]): Promise<void> {
    if (endings.length === 0) return;
    const { runs, hasReleased } = await endTurns(sql, endings, this.around.clock.now());
    for (const listener of this.#runListeners) {
      for (const { task, ending } of runs) await listener(sql, task, ending);
    }
    if (hasReleased) this.around.signals.afterCommit(sql, 'jobs');
    const spent = runs.filter((run) => run.task.deleteAfterRun && run.ending.state === 'succeeded');
    for (const { task } of spent) {
      await deleteSpent(sql, task);
      await this.cancelWaiting(sql, task);
      this.around.signals.afterCommit(sql, 'tasks');
    }
  }

  #announce(moves: Move[], endings: number): void {
    this.endings += endings;
    for (const { job, error, state } of moves) {
      if (error) this.onFailure({ job, error, willRetry: state === 'waiting' });
    }
    for (const listener of this.#moveListeners) for (const move of moves) listener(move);
  }
}

/** Neighbours mostly end alike, so they are summed here without building a key for each. */
function tally(endings: Ending[]): counts.Tally[] {
  const tallies: Required<counts.Tally>[] = [];
  for (const { job, state, startedAt, finishedAt } of endings) {
    const { queue: queueName, taskClass, site } = job;
    const minuteAt = counts.minuteOf(finishedAt);
    const last = tallies.at(-1);
    const isAlike =
      last?.state === state &&
      last.taskClass === taskClass &&
      last.queue === queueName &&
      last.site === site &&
      last.minuteAt === minuteAt;
    if (!isAlike) {
      tallies.push({ minuteAt, queue: queueName, taskClass, site, state, jobs: 0, waitedMs: 0 });
    }
    const sum = tallies.at(-1)!;
    sum.jobs++;
    sum.waitedMs += Math.max(0, (startedAt ?? 0) - job.runAt);
  }
  return tallies;
}
