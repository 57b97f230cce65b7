import type { Registry } from '../classes/registry';
import { detach } from '../detach';
import type { Ledger } from '../jobs/ledger';
import type { Surroundings } from '../surroundings';
import type { Scope } from './dispatcher';
import { Worker, type WorkerSettings } from './worker';

/** This process's worker: a standing one, one that lends a hand for a moment, or none. */
export class Crew {
  #worker: Worker | undefined;
  #isClosed = false;
  #drained: PromiseWithResolvers<void> | undefined;
  readonly #leaving = new Map<Worker, Promise<void>>();

  constructor(
    private readonly around: Surroundings,
    private readonly registry: Registry,
    private readonly ledger: Ledger,
    private readonly settings: WorkerSettings,
  ) {}

  get worker(): Worker | undefined {
    return this.#worker;
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  /** A standing worker, for some queues or for all. */
  start(queues: string[] | null = null): Promise<void> {
    const worker = this.#hire();
    worker.isStanding = true;
    worker.queues = queues;
    return worker.announce();
  }

  /** Runs what Execute made, and the due jobs of the scope, then leaves. */
  lendAHand(scope: Scope): void {
    if (this.#isClosed) return this.#endDrain();
    const worker = this.#hire();
    const { scope: before } = worker;
    worker.scope =
      scope === 'all' || before === 'all' ? 'all' : [...new Set([...before, ...scope])];
    if (worker.isStanding) worker.wake();
    else void worker.announce();
  }

  /** Lends a hand until nothing of the scope is due or running here, or until `stop`. */
  async drain(scope: Scope): Promise<void> {
    const { promise } = (this.#drained ??= Promise.withResolvers());
    this.lendAHand(scope);
    await promise;
    await Promise.all(this.#leaving.values());
  }

  /** The process is ending: a worker that came now would be cut off with its jobs. */
  close(): void {
    this.#isClosed = true;
  }

  /** Takes no more jobs, and resolves when the running ones have ended in their own time. */
  async retire(): Promise<void> {
    const worker = this.#worker;
    if (worker) this.#dismiss(worker, () => worker.retire());
    this.#endDrain();
    await Promise.all(this.#leaving.values());
  }

  /** Also cuts short the workers that are retiring. */
  async stop(graceMs: number): Promise<void> {
    void this.retire();
    for (const worker of this.#leaving.keys()) this.#dismiss(worker, () => worker.stop(graceMs));
    await Promise.all(this.#leaving.values());
  }

  #endDrain(): void {
    this.#drained?.resolve();
    this.#drained = undefined;
  }

  #hire(): Worker {
    return (this.#worker ??= new Worker(this.around, this.registry, this.ledger, this.settings, {
      awaitsDrain: (worker) => !worker.isStanding || this.#drained !== undefined,
      onDrained: (worker) => {
        if (!worker.isStanding) this.#dismiss(worker, () => worker.abandon());
        this.#endDrain();
      },
      onLost: (worker) => this.#replace(worker),
    }));
  }

  #replace(lost: Worker): void {
    this.around.logger.warn(
      'This worker was silent for longer than leaseMs: others took over its jobs.',
    );
    const isNeeded = lost === this.#worker;
    this.#dismiss(lost, () => lost.abandon());
    if (isNeeded && lost.isStanding) void this.start(lost.queues);
    else if (isNeeded) this.lendAHand(lost.scope);
  }

  #dismiss(worker: Worker, leave: () => Promise<void>): void {
    if (worker === this.#worker) this.#worker = undefined;
    this.#leaving.set(
      worker,
      detach(leave).finally(() => this.#leaving.delete(worker)),
    );
  }
}
