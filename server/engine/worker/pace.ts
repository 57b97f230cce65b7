import { subscribe, unsubscribe } from 'node:diagnostics_channel';

const REQUESTS = 'http.server.request.start';

/** A request takes several turns of the event loop, and waits for one of our steps in each. */
const STEPS = {
  amongRequests: { sliceMs: 0.5, jobsAtOnce: 150 },
  alone: { sliceMs: 2, jobsAtOnce: 2000 },
};
const ALONE_AFTER_MS = 2000;

/**
 * How large a step the worker takes before it lets the site have its turn. Quick jobs follow each
 * other as microtasks, so all queues together get a slice of each turn of the event loop.
 */
export class Pace {
  #sliceEndsAt: number | undefined;
  #requestedAt = -Infinity;
  readonly #onRequest = (): void => void (this.#requestedAt = performance.now());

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

  close(): void {
    unsubscribe(REQUESTS, this.#onRequest);
  }

  #step(now: number): (typeof STEPS)['alone'] {
    return now - this.#requestedAt > ALONE_AFTER_MS ? STEPS.alone : STEPS.amongRequests;
  }
}
