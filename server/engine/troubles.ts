import { describeError } from './jobs/describe-error';

const QUIET_MS = 60_000;

/** Logs the failures of background work, which repeat for as long as an outage lasts. */
export class Troubles {
  readonly #reportedAt = new Map<string, number>();

  constructor(private readonly log: (message: string) => void) {}

  /** `activity` completes "Could not …". Each is logged at most once a minute. */
  report(activity: string, error: unknown): void {
    const now = performance.now();
    if (now - (this.#reportedAt.get(activity) ?? -Infinity) < QUIET_MS) return;
    this.#reportedAt.set(activity, now);
    // knex puts the whole statement before the reason.
    const reason = describeError(error).message.slice(-300);
    this.log(`Could not ${activity}, and will try again: ${reason}`);
  }
}
