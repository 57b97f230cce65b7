import { Appetite } from './appetite';
import type { Pace } from './pace';
import type { QueueSettings } from './queue-settings';
import type { Run } from './run';

export interface ExecutorHost {
  pace: Pace;
  mayStart(): boolean;
  commitStart(run: Run): void;
  /** False while another job that is suspected of killing workers has not ended. */
  admitSuspect(run: Run): boolean;
  onHungry(): void;
}

/** A claimed job that has found no slot for this long is better off with another worker. */
const STALE_MS = 250;

/** Starts one queue's claimed jobs, in order and within its concurrency. */
export class Executor {
  readonly running = new Set<Run>();
  readonly appetite = new Appetite();
  isPaused = false;
  /** The last survey left due jobs in the queue. */
  hasBacklog = false;
  #line: Run[] = [];
  #head = 0;
  #setAside: Run[] = [];
  /** Runs in line whose start has yet to be committed. */
  #uncommitted = 0;

  constructor(
    readonly settings: QueueSettings,
    private readonly host: ExecutorHost,
  ) {}

  get #inLine(): number {
    return this.#line.length - this.#head;
  }

  get #freeSlots(): number {
    return this.settings.concurrency - this.running.size;
  }

  /** How many jobs to claim now. A rate counts claims as starts, so it allows none ahead. */
  wanted(): number {
    if (!this.settings.rate) this.appetite.update(this.host.pace.jobsAtOnce);
    if (!this.#isHungry) return 0;
    return Math.min(this.#freeSlots + this.appetite.ahead - this.#inLine, this.appetite.limit);
  }

  /** A job that came now would start at once, and overtake none that this worker knows of. */
  get couldStartAnother(): boolean {
    const isFree = this.#freeSlots > 0 && this.#inLine === 0;
    return isFree && !this.hasBacklog && !this.isPaused && !this.settings.exclusive;
  }

  get #isHungry(): boolean {
    const { ahead } = this.appetite;
    return this.#inLine <= ahead / 2 && this.#inLine < this.#freeSlots + ahead;
  }

  add(runs: Run[]): void {
    this.#line = this.#line.slice(this.#head).concat(runs);
    this.#head = 0;
    for (const run of runs) if (run.startCommit === 'needed') this.#uncommitted++;
    this.advance();
  }

  onOver(run: Run, now: number): void {
    if (this.running.delete(run)) this.appetite.noteFinished(now - run.startedAt!);
    if (run.startedAt !== null) this.advance();
  }

  advance(): void {
    if (this.isPaused) return;
    while (this.#inLine > 0 && this.#freeSlots > 0) {
      if (this.#uncommitted > 0) this.#commitStarts();
      const run = this.#line[this.#head];
      if (!run) break;
      if (!run.isOver) {
        const isCleared = run.startCommit === 'needless' || run.startCommit === 'done';
        if (!isCleared || !this.host.mayStart()) break;
        this.running.add(run);
      }
      this.#head++;
      if (!run.isOver) run.start();
    }
    if (this.hasBacklog && this.#isHungry) this.host.onHungry();
  }

  /** Lets the suspects that were set aside try again. */
  recallSuspects(): void {
    this.add(this.#setAside.splice(0));
  }

  /** Gives back all that has not started, and tells whether there was any. */
  giveBack(): boolean {
    const runs = [...this.#line.slice(this.#head), ...this.#setAside.splice(0)].filter(
      (run) => !run.isOver,
    );
    [this.#line, this.#head, this.#uncommitted] = [[], 0, 0];
    for (const run of runs) run.giveBack();
    return runs.length > 0;
  }

  get isStale(): boolean {
    const first = this.#line[this.#head];
    return !!first && this.#freeSlots === 0 && performance.now() - first.claim.takenAt > STALE_MS;
  }

  /** Only for the runs that have a slot waiting: the others must stay free to move. */
  #commitStarts(): void {
    for (
      let at = this.#head;
      at < Math.min(this.#line.length, this.#head + this.#freeSlots);
      at++
    ) {
      const run = this.#line[at]!;
      if (run.startCommit !== 'needed') continue;
      if (run.isOver || this.host.admitSuspect(run)) {
        run.startCommit = 'pending';
        if (!run.isOver) this.host.commitStart(run);
      } else if (this.settings.exclusive) {
        return;
      } else {
        this.#setAside.push(...this.#line.splice(at--, 1));
      }
      this.#uncommitted--;
    }
  }
}
