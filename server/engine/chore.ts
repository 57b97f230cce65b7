import { detach } from './detach';
import type { Troubles } from './troubles';

/** Background work of which one round at a time is enough, and whose failure is only logged. */
export class Chore {
  #working: Promise<void> | undefined;
  #next: (() => Promise<void>) | undefined;

  constructor(
    private readonly troubles: Troubles,
    private readonly activity: string,
  ) {}

  get isBusy(): boolean {
    return this.#working !== undefined;
  }

  /** Does the work now, or after the round that is under way. */
  request(work: () => Promise<void>): void {
    this.#next = work;
    this.#working ??= detach(() => this.#work());
  }

  async finished(): Promise<void> {
    await this.#working;
  }

  async #work(): Promise<void> {
    for (let work = this.#next; work; work = this.#next) {
      this.#next = undefined;
      await work().catch((error) => this.troubles.report(this.activity, error));
    }
    this.#working = undefined;
  }
}
