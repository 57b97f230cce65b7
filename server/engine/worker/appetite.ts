/** A worker holds about this much work beyond its free slots, so that slow jobs are not hoarded. */
const AHEAD_MS = 50;
/** The next claim is under way while the last is being worked off. */
const CLAIMS_AHEAD = 3;
export const MAX_CLAIM_BYTES = 1_000_000;

/** How many jobs of one queue to claim ahead, judged by how quickly the last ones went. */
export class Appetite {
  /** Jobs to hold ahead of the free slots. */
  ahead = 0;
  /** The most that one claim should ask for. */
  limit = Infinity;
  #jobsThatFit = Infinity;
  #recent = 0;
  #sinceUpdate = 0;
  #updatedAt = performance.now();

  noteFinished(tookMs: number): void {
    if (tookMs < AHEAD_MS) this.#sinceUpdate += 1 - tookMs / AHEAD_MS;
  }

  noteClaim(jobs: number, bytes: number): void {
    this.#jobsThatFit = Math.ceil((MAX_CLAIM_BYTES * jobs) / bytes);
  }

  /** A sum that fades over `AHEAD_MS` settles at the number of jobs that end in that time. */
  update(jobsAtOnce: number): void {
    const now = performance.now();
    const fade = Math.exp((this.#updatedAt - now) / AHEAD_MS);
    // Jobs that ended before a pause say nothing about those that come after it.
    this.#recent = this.#recent * fade + this.#sinceUpdate * Math.min(1, fade * Math.E);
    this.#sinceUpdate = 0;
    this.#updatedAt = now;
    this.limit = Math.min(jobsAtOnce, this.#jobsThatFit);
    this.ahead = Math.min(Math.floor(this.#recent), CLAIMS_AHEAD * this.limit);
  }
}
