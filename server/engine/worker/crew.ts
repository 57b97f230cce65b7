import type { Registry } from '../classes/registry';
import { detach } from '../detach';
import type { Ledger } from '../jobs/ledger';
import type { Surroundings } from '../surroundings';
import type { Scope } from './dispatcher';
import { Worker, type WorkerSettings } from './worker';

/** This process's worker: a standing one, one that lends a hand for a moment, or none. */
export class Crew {
  #worker: Worker | undefined;
  readonly #leaving = new Set<Promise<void>>();

  constructor(
    private readonly around: Surroundings,
    private readonly registry: Registry,
    private readonly ledger: Ledger,
    private readonly settings: WorkerSettings,
  ) {}

  get worker(): Worker | undefined {
    return this.#worker;
  }

  start(): Promise<void> {
    const worker = this.#hire();
    worker.isStanding = true;
    return worker.announce();
  }

  /** Runs what Execute made, and the due jobs of the scope, then leaves. */
  lendAHand(scope: Scope): void {
    const worker = this.#hire();
    const { scope: before } = worker;
    worker.scope =
      scope === 'all' || before === 'all' ? 'all' : [...new Set([...before, ...scope])];
    if (worker.isStanding) worker.wake();
    else void worker.announce();
  }

  async stop(graceMs: number): Promise<void> {
    const worker = this.#worker;
    if (worker) this.#dismiss(worker, () => worker.stop(graceMs));
    await Promise.all(this.#leaving);
  }

  #hire(): Worker {
    return (this.#worker ??= new Worker(this.around, this.registry, this.ledger, this.settings, {
      onDone: (worker) => this.#dismiss(worker, () => worker.abandon()),
      onLost: (worker) => this.#replace(worker),
    }));
  }

  #replace(lost: Worker): void {
    this.around.logger.warn(
      'This worker was silent for longer than leaseMs: others took over its jobs.',
    );
    const isNeeded = lost === this.#worker;
    this.#dismiss(lost, () => lost.abandon());
    if (isNeeded && lost.isStanding) void this.start();
    else if (isNeeded) this.lendAHand(lost.scope);
  }

  #dismiss(worker: Worker, leave: () => Promise<void>): void {
    if (worker === this.#worker) this.#worker = undefined;
    const left: Promise<void> = detach(leave).finally(() => this.#leaving.delete(left));
    this.#leaving.add(left);
  }
}
