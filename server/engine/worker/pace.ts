import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { ServerResponse } from 'node:http';
import { within } from '../within';

const REQUESTS = 'http.server.request.start';

/** A request takes several turns of the event loop, and waits for one of our steps in each. */
const STEPS = {
  amongRequests: { sliceMs: 0.5, jobsAtOnce: 150 },
  alone: { sliceMs: 2, jobsAtOnce: 2000 },
};
const ALONE_AFTER_MS = 2000;
/** A site that always has a request open must still get its jobs done. */
const GIVE_WAY_MS = 30;

/**
 * How large a step the worker takes before it lets the site have its turn. Quick jobs follow each
 * other as microtasks, so all queues together get a slice of each turn of the event loop.
 */
export class Pace {
  #sliceEndsAt: number | undefined;
  #requestedAt = -Infinity;
  #openRequests = 0;
  #answered: PromiseWithResolvers<void> | undefined;

  constructor(private readonly onNextTurn: () => void) {
    subscribe(REQUESTS, this.#onRequest);
  }

  /** The most that one claim takes. */
  get jobsAtOnce(): number {
    return this.#step(performance.now()).jobsAtOnce;
  }

  allowsStart(now: number): boolean {
    if (this.#sliceEndsAt !== undefined) return now < this.#sliceEndsAt;
    this.#sliceEndsAt = now + this.#step(now).sliceMs;
    setImmediate(() => {
      this.#sliceEndsAt = undefined;
      this.onNextTurn();
    });
    return true;
  }

  /** Between the claims of a flood: waits a moment for the requests that are being answered. */
  async giveWay(): Promise<void> {
    if (this.#openRequests === 0 || this.#step(performance.now()) === STEPS.alone) return;
    await within(GIVE_WAY_MS, (this.#answered = Promise.withResolvers()).promise);
  }

  close(): void {
    unsubscribe(REQUESTS, this.#onRequest);
  }

  readonly #onRequest = (message: unknown): void => {
    this.#requestedAt = performance.now();
    this.#openRequests++;
    (message as { response: ServerResponse }).response.once('close', () => {
      if (--this.#openRequests === 0) this.#answered?.resolve();
    });
  };

  #step(now: number): (typeof STEPS)['alone'] {
    return now - this.#requestedAt > ALONE_AFTER_MS ? STEPS.alone : STEPS.amongRequests;
  }
}
