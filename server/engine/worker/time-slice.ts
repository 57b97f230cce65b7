const SLICE_MS = 2;

/**
 * Quick jobs follow each other as microtasks, which would shut out the site's requests. All queues
 * together get a slice of each turn of the event loop, and no more.
 */
export class TimeSlice {
  #endsAt: number | undefined;

  constructor(private readonly onNextTurn: () => void) {}

  allowsStart(now: number): boolean {
    if (this.#endsAt !== undefined) return now < this.#endsAt;
    this.#endsAt = now + SLICE_MS;
    setImmediate(() => {
      this.#endsAt = undefined;
      this.onNextTurn();
    });
    return true;
  }
}
