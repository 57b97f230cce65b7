import { firstInFirstOut, type StoredJob } from '../../store/stored-job';
import type { Registry } from '../classes/registry';
import type { Ledger } from '../jobs/ledger';
import type { Move } from '../jobs/moves';
import type { Surroundings } from '../surroundings';
import { Executor, type ExecutorHost } from './executor';
import type { HeldClaim } from './held-claim';
import { Pace } from './pace';
import { DEFAULT_QUEUE_SETTINGS, type QueueSettings } from './queue-settings';
import { CRASHES_TO_SUSPECT } from './recovery';
import { Run, type RunHost } from './run';
import { Settler } from './settler';

export interface WorkloadHost {
  workerName: string;
  queues: Record<string, QueueSettings>;
  isLeaseHeld(now: number): boolean;
  /** There is room for more, or reason to look again. */
  onRoom(): void;
}

/** The jobs that one worker holds, from their claim until their outcome is committed. */
export class Workload {
  readonly claims = new Map<string, HeldClaim>();
  readonly settler: Settler;
  readonly #executors = new Map<string, Executor>();
  readonly pace = new Pace(() => this.#onNextTurn());
  readonly #runHost: RunHost;
  readonly #executorHost: ExecutorHost;
  readonly #whenIdle: (() => void)[] = [];
  #turns = 0;
  #suspect: Run | undefined;
  #returning = 0;
  #hasRefused = false;

  constructor(
    private readonly around: Surroundings,
    private readonly registry: Registry,
    ledger: Ledger,
    private readonly host: WorkloadHost,
  ) {
    this.settler = new Settler(around, ledger, {
      pace: this.pace,
      onClaimGone: (claim) => this.#drop(claim),
      onWritten: () => this.#onWritten(),
    });
    this.#runHost = {
      around,
      workerName: host.workerName,
      onOver: (run, move) => this.#onOver(run, move),
    };
    this.#executorHost = {
      pace: this.pace,
      mayStart: () => {
        const now = performance.now();
        return host.isLeaseHeld(now) && this.pace.allowsStart(now);
      },
      commitStart: (run) => this.settler.add(run),
      admitSuspect: (run) =>
        (run.notes.crashes ?? 0) < CRASHES_TO_SUSPECT || (this.#suspect ??= run) === run,
      onHungry: host.onRoom,
    };
  }

  get running(): Run[] {
    return [...this.#executors.values()].flatMap((executor) => [...executor.running]);
  }

  /** Not while jobs are on their way back to the queue: a new claim would overtake them. */
  takesMore(): boolean {
    const takesMore = this.#returning === 0 && !this.settler.isOverloaded;
    this.#hasRefused ||= !takesMore;
    return takesMore;
  }

  executorOf(queue: string): Executor {
    return this.#executors.getOrInsertComputed(queue, () => {
      const isConfigured = Object.hasOwn(this.host.queues, queue);
      return new Executor(
        isConfigured ? this.host.queues[queue]! : DEFAULT_QUEUE_SETTINGS,
        this.#executorHost,
      );
    });
  }

  accept(claimId: string, executor: Executor, jobs: StoredJob[]): void {
    const claim: HeldClaim = { id: claimId, takenAt: performance.now(), runs: [] };
    let bytes = 0;
    claim.runs = jobs.map((job, position) => {
      bytes += job.params.length + (job.notes?.length ?? 0);
      return new Run(job, this.registry.get(job.taskClass), claim, position, this.#runHost);
    });
    this.claims.set(claimId, claim);
    executor.appetite.noteClaim(jobs.length, bytes);
    executor.add(claim.runs.toSorted((a, b) => firstInFirstOut(a.job, b.job)));
    if (executor.isPaused) this.#giveBack(executor);
  }

  onSurvey(paused: Set<string>): void {
    for (const [queue, executor] of this.#executors) {
      executor.hasBacklog = false;
      executor.isPaused = false;
      if (paused.has(queue)) this.pause(queue);
    }
  }

  pause(queue: string): void {
    const executor = this.executorOf(queue);
    executor.isPaused = true;
    this.#giveBack(executor);
  }

  pauseAll(): void {
    for (const queue of this.#executors.keys()) this.pause(queue);
  }

  /** `jobIds` is the claim's stored list. */
  cancel(claimId: string, jobIds: string): void {
    const ids = new Set(jobIds.split(' '));
    for (const run of this.claims.get(claimId)?.runs ?? [])
      if (ids.has(run.job.id)) run.stop('cancel');
  }

  giveBackStale(): void {
    for (const executor of this.#executors.values()) if (executor.isStale) this.#giveBack(executor);
  }

  /** The queues take turns at going first, so that none can keep the time slice to itself. */
  advance(): void {
    const executors = [...this.#executors.values()];
    const first = this.#turns++ % executors.length;
    for (const executor of [...executors.slice(first), ...executors.slice(0, first)])
      executor.advance();
  }

  /** Resolves when every outcome is committed. */
  idle(): Promise<void> {
    if (this.claims.size === 0) return Promise.resolve();
    return new Promise((resolve) => this.#whenIdle.push(resolve));
  }

  abandon(): void {
    this.pace.close();
    this.settler.abandon();
    for (const claim of this.claims.values()) this.#drop(claim);
  }

  #giveBack(executor: Executor): void {
    if (!executor.giveBack()) return;
    this.#returning++;
    this.settler.whenWritten(() => {
      this.#returning--;
      this.host.onRoom();
    });
  }

  #onOver(run: Run, move: Move | undefined): void {
    if (move) this.settler.add(run, move);
    this.#executors.get(run.job.queue)!.onOver(run, this.around.clock.now());
  }

  #onNextTurn(): void {
    for (const executor of this.#executors.values()) {
      for (const run of executor.running) run.watchForTimeout();
    }
    this.advance();
  }

  #onWritten(): void {
    // The next suspect waits for this one's outcome: its crash would count against both.
    if (this.#suspect?.isSettled) {
      this.#suspect = undefined;
      for (const executor of this.#executors.values()) executor.recallSuspects();
    }
    this.advance();
    if (this.#hasRefused) this.host.onRoom();
    this.#hasRefused = false;
  }

  #drop(claim: HeldClaim): void {
    this.claims.delete(claim.id);
    // Those in line first, so that a freed slot finds nothing of this claim left to start.
    for (const run of claim.runs) if (run.startedAt === null) run.abandon();
    for (const run of claim.runs) run.abandon();
    if (this.#suspect?.claim === claim) this.#suspect.isSettled = true;
    if (this.claims.size === 0) for (const resolve of this.#whenIdle.splice(0)) resolve();
  }
}
