import type { StoredJob } from '../../store/stored-job';
import type { DefinedClass } from '../classes/registry';
import { PermanentError } from '../classes/task-class';
import { describeError } from '../jobs/describe-error';
import { cancelled, type Move, returned } from '../jobs/moves';
import { type JobNotes, notesOf } from '../jobs/notes';
import type { Surroundings } from '../surroundings';
import { taskChain } from '../tasks/trigger-index';
import { HandlerContext } from './handler-context';
import type { HeldClaim } from './held-claim';
import { Journal } from './journal';
import * as outcome from './outcome';

export interface RunHost {
  around: Surroundings;
  workerName: string;
  /** Called once for each run; without a move if the job is no longer this worker's. */
  onOver(run: Run, move: Move | undefined): void;
}

/** How long a handler that was told to stop may take, before its attempt ends without it. */
export const WIND_DOWN_MS = 1000;

const STOP_MESSAGES = {
  cancel: 'The job was cancelled.',
  shutdown: 'The worker is shutting down.',
  lost: 'The job was given to another worker.',
};

const abortError = (cause: keyof typeof STOP_MESSAGES): DOMException =>
  new DOMException(STOP_MESSAGES[cause], { name: 'AbortError', cause });

/** One attempt at a claimed job. It ends once, so a late result is never recorded. */
export class Run {
  readonly notes: JobNotes;
  startedAt: number | null = null;
  isOver = false;
  /** Its outcome is committed. */
  isSettled = false;
  /** A job that must not repeat, or that may have killed a worker, commits its start first. */
  startCommit: 'needless' | 'needed' | 'pending' | 'done';
  #journal: Journal | undefined;
  #controller: AbortController | undefined;
  #stopReason: outcome.StopReason | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    readonly job: StoredJob,
    readonly taskClass: DefinedClass,
    readonly claim: HeldClaim,
    readonly position: number,
    private readonly host: RunHost,
  ) {
    this.notes = notesOf(job);
    this.startCommit = taskClass.maxAttempts === 1 || this.notes.crashes ? 'needed' : 'needless';
  }

  get hasJournal(): boolean {
    return this.#journal !== undefined;
  }

  get journal(): Journal {
    return (this.#journal ??= new Journal(this.notes));
  }

  get signal(): AbortSignal {
    return (this.#controller ??= new AbortController()).signal;
  }

  start(): void {
    this.startedAt = this.host.around.clock.now();
    const { taskId } = this.job;
    const chain = taskId === null ? this.notes.chain : [...(this.notes.chain ?? []), taskId];
    const handled = chain ? taskChain.run(chain, () => this.#handle()) : this.#handle();
    handled.then(
      (result) => this.#handlerEnded(outcome.succeeded, result),
      (thrown) => this.#handlerEnded(outcome.threw, thrown),
    );
  }

  /** Apart from `start`, so that the many jobs that end within a moment need no timer. */
  watchForTimeout(): void {
    if (this.#timer || this.isOver) return;
    const { timeoutMs } = this.taskClass;
    const leftMs = this.startedAt! + timeoutMs - this.host.around.clock.now();
    this.#timer = setTimeout(
      () => this.stop('timeout'),
      Math.min(Math.max(leftMs + 1, 1), timeoutMs),
    );
  }

  stop(reason: outcome.StopReason): void {
    if (this.isOver || this.#stopReason) return;
    if (this.startedAt === null) {
      const now = this.host.around.clock.now();
      return this.#end(reason === 'cancel' ? cancelled(this.job, now) : returned(this.job));
    }
    this.#stopReason = reason;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#handlerEnded(outcome.threw, undefined), WIND_DOWN_MS);
    this.#abort(
      reason === 'timeout'
        ? new DOMException(`Timed out after ${this.taskClass.timeoutMs} ms.`, 'TimeoutError')
        : abortError(reason),
    );
  }

  /** Gives a job that has not started back to the queue, in its old place. */
  giveBack(): void {
    this.#end(returned(this.job));
  }

  /** The claim was recovered: stop, and record nothing. */
  abandon(): void {
    if (this.isOver) return;
    this.#end(undefined);
    if (this.startedAt !== null) this.#abort(abortError('lost'));
  }

  async #handle(): Promise<unknown> {
    let params: unknown;
    try {
      params = this.taskClass.parameters.load(this.job.params, (secret) =>
        this.journal.hide(secret),
      );
    } catch (error) {
      throw new PermanentError(describeError(error).message);
    }
    const { around } = this.host;
    const context = new HandlerContext(params, this, around);
    if (around.aroundHandler) return around.aroundHandler(() => this.taskClass.run(context));
    return this.taskClass.run(context);
  }

  #handlerEnded(toMove: typeof outcome.threw, value: unknown): void {
    if (this.isOver) return;
    const [{ workerName }, now] = [this.host, this.host.around.clock.now()];
    this.#end(
      this.#stopReason
        ? outcome.stopped(this, this.#stopReason, workerName, now)
        : toMove(this, value, workerName, now),
    );
  }

  #abort(reason: DOMException): void {
    (this.#controller ??= new AbortController()).abort(reason);
  }

  #end(move: Move | undefined): void {
    if (this.isOver) return;
    this.isOver = true;
    if (this.#timer) clearTimeout(this.#timer);
    this.host.onOver(this, move);
  }
}
