import { hostname } from 'node:os';
import { SideConnection } from '../../store/side-connection';
import type { StoredJob } from '../../store/stored-job';
import { Chore } from '../chore';
import type { Registry } from '../classes/registry';
import type { Ledger } from '../jobs/ledger';
import { newId } from '../new-id';
import type { Surroundings } from '../surroundings';
import { within } from '../within';
import { Attendant } from './attendant';
import { Dispatcher, type DispatcherHost, type Scope } from './dispatcher';
import { HandOver } from './hand-over';
import { Lease } from './lease';
import type { QueueSettings } from './queue-settings';
import { Recovery } from './recovery';
import { WIND_DOWN_MS } from './run';
import { Workload } from './workload';

export interface WorkerSettings {
  queues: Record<string, QueueSettings>;
  intervalMs: number;
  leaseMs: number;
}

export interface WorkerOwner {
  awaitsDrain(worker: Worker): boolean;
  /** Nothing is due, and every outcome is committed. */
  onDrained(worker: Worker): void;
  onLost(worker: Worker): void;
}

/** How long a stopping worker waits for the database, at each of its steps. */
const LAST_WRITES_MS = 2000;

/** One identity in the workers' table, and the parts that work under its lease. */
export class Worker {
  /** Whether it stays when there is nothing to do. */
  isStanding = false;
  scope: Scope = [];
  /** Null for all. */
  queues: string[] | null = null;
  readonly #lease: Lease;
  readonly #workload: Workload;
  readonly #dispatcher: Dispatcher;
  readonly #handOver: HandOver;
  readonly #attendant: Attendant;
  readonly #recovering: Chore;
  readonly #stopListening: () => void;
  #isStopping = false;
  #left: Promise<void> | undefined;
  #looksWhenIdle = false;

  constructor(
    around: Surroundings,
    registry: Registry,
    ledger: Ledger,
    { queues, intervalMs, leaseMs }: WorkerSettings,
    private readonly owner: WorkerOwner,
  ) {
    const [id, name] = [newId(), `${encodeURIComponent(hostname()).slice(0, 80)}:${process.pid}`];
    const recovery = new Recovery(around, ledger);
    const connection = new SideConnection(around.database, Math.max(leaseMs / 3, 2000), {
      onNotice: (notice) => around.signals.receive(notice),
      onDrop: () => void this.#lease.beat(),
    });
    this.#recovering = new Chore(around.troubles, 'recover the jobs of dead workers');
    this.#lease = new Lease(around, connection, leaseMs, {
      identity: () => ({
        id,
        name,
        standing: this.isStanding,
        taskClasses: registry.names(),
        queues: this.queues,
      }),
      onHeld: () => {
        this.#workload.advance();
        this.wake();
      },
      onBeat: (expiredIds) => this.#recovering.request(() => recovery.recover(expiredIds)),
      onLost: () => owner.onLost(this),
    });
    this.#workload = new Workload(around, registry, ledger, {
      workerName: name,
      queues,
      isLeaseHeld: (now) => this.#lease.isHeld(now),
      onRoom: () => this.#dispatcher.refill(),
    });
    this.#attendant = new Attendant(around, connection, this.#workload, recovery, {
      workerId: id,
      intervalMs,
      leaseMs,
      pendingClaimIds: () =>
        [this.#dispatcher, this.#handOver].flatMap((taker) => taker.pendingClaimId ?? []),
    });
    const host: DispatcherHost = {
      workerId: id,
      pace: this.#workload.pace,
      scope: () => (this.isStanding ? 'all' : this.scope),
      serves: (queue) => this.queues?.includes(queue) ?? true,
      mayClaim: () => this.#lease.isHeld() && this.#workload.takesMore(),
      heldClaimIds: () => [...this.#workload.claims.keys()],
      executorOf: (queue) => this.#workload.executorOf(queue),
      onSurvey: (paused) => this.#isStopping || this.#workload.onSurvey(paused),
      onClaim: (claimId, executor, jobs) => {
        executor.isPaused ||= this.#isStopping;
        this.#workload.accept(claimId, executor, jobs);
        this.#attendant.attend();
      },
      onClaimFailure: () => this.#attendant.doubt(),
      onDrained: () => this.#onDrained(),
    };
    this.#dispatcher = new Dispatcher(around, registry, host);
    this.#handOver = new HandOver(around, host);
    this.#stopListening = around.signals.listen((topic) => {
      if (topic === 'jobs') this.wake();
      if (topic === 'claims') this.#attendant.reviewClaims();
    });
  }

  /** Registers the worker, or brings its entry up to date, and looks for jobs. */
  async announce(): Promise<void> {
    await this.#lease.beat();
    this.wake();
  }

  wake(): void {
    this.#dispatcher.wake();
  }

  /** Takes a job that has not been stored yet, if it would be next in any case. */
  async offer(job: StoredJob): Promise<boolean> {
    return this.isStanding && this.#dispatcher.isIdle && this.#handOver.offer(job);
  }

  pause(queue: string): void {
    this.#workload.pause(queue);
  }

  /** Gives back what has not started, and leaves when the rest has finished. */
  async retire(): Promise<void> {
    await this.#stopClaiming();
    await this.abandon();
  }

  /** Like `retire`, but after `graceMs` it tells the running jobs to stop. */
  async stop(graceMs: number): Promise<void> {
    const idle = this.#stopClaiming();
    if (!(await within(graceMs, idle))) {
      for (const run of this.#workload.running) run.stop('shutdown');
      await within(WIND_DOWN_MS + LAST_WRITES_MS, idle);
    }
    await this.abandon();
  }

  /** Stops every handler, and records nothing more. */
  abandon(): Promise<void> {
    return (this.#left ??= this.#leave());
  }

  /** Resolves when the worker holds no more jobs. */
  async #stopClaiming(): Promise<void> {
    if (!this.#isStopping) void this.#lease.beat();
    this.#isStopping = true;
    this.isStanding = false;
    const closed = Promise.all([this.#dispatcher.close(), this.#handOver.finished()]);
    this.#workload.pauseAll();
    for (const run of this.#workload.running) if (run.taskClass.interruptible) run.stop('shutdown');
    await closed;
    await this.#workload.idle();
  }

  async #leave(): Promise<void> {
    this.#isStopping = true;
    this.#stopListening();
    const closing = [
      this.#dispatcher.close(),
      this.#handOver.finished(),
      this.#attendant.close(),
      this.#recovering.finished(),
    ];
    this.#workload.abandon();
    await within(LAST_WRITES_MS, Promise.all([...closing, this.#lease.end()]));
  }

  #onDrained(): void {
    if (this.#isStopping || this.#looksWhenIdle || !this.owner.awaitsDrain(this)) return;
    const isIdle = this.#workload.claims.size === 0 && !this.#handOver.pendingClaimId;
    if (isIdle && !this.#recovering.isBusy) return this.owner.onDrained(this);
    this.#looksWhenIdle = true;
    const pending = [this.#workload.idle(), this.#handOver.finished(), this.#recovering.finished()];
    void Promise.all(pending).then(() => {
      this.#looksWhenIdle = false;
      this.wake();
    });
  }
}
