import { setTimeout as sleep } from 'node:timers/promises';
import type { Knex } from 'knex';
import type { Dialect } from './dialects/dialect';
import { type CallerTransaction, Session, type Source } from './session';

export type Work<Result> = (sql: Session) => Promise<Result>;

/** The host's ambient transactions. */
export interface CallerTransactions {
  mayBeOpen(): boolean;
  /** Nothing if it has ended: its context outlives it in timers and promises. */
  find(): Promise<CallerTransaction | undefined>;
}

const CONFLICT_PATIENCE_MS = 20_000;

/** Lends out sessions on the site's own pool. Work joins the caller's transaction, if any. */
export class Database implements Source {
  constructor(
    readonly knex: Knex,
    readonly schema: string | undefined,
    readonly dialect: Dialect,
    readonly callers: CallerTransactions,
  ) {}

  /** For work that only reads, or writes with one statement. */
  async run<Result>(work: Work<Result>): Promise<Result> {
    const caller = this.callers.mayBeOpen() ? await this.callers.find() : undefined;
    if (caller) return work(new Session(this, await caller.trx.client.acquireConnection(), caller));

    const giveUpAt = performance.now() + CONFLICT_PATIENCE_MS;
    for (let tries = 1; ; tries++) {
      try {
        return await this.#runOnce(work);
      } catch (error) {
        if (!this.dialect.isConflict(error) || performance.now() > giveUpAt) throw error;
        await sleep(Math.random() * Math.min(5 * tries, 250));
      }
    }
  }

  /** `work` may be repeated after a conflict, so it changes memory only in `afterCommit`. */
  transaction<Result>(work: Work<Result>): Promise<Result> {
    return this.run((sql) => sql.atomically(work));
  }

  /** For reads of several tables, between which jobs move. */
  snapshot<Result>(work: Work<Result>): Promise<Result> {
    return this.run((sql) => sql.atomically(work, 'snapshot'));
  }

  async #runOnce<Result>(work: Work<Result>): Promise<Result> {
    // Not through acquireConnection(), which logs a stack for every try during an outage.
    const { pool } = this.knex.client;
    const connection: unknown = await pool.acquire().promise;
    try {
      return await this.dialect.borrow(new Session(this, connection), work);
    } finally {
      pool.release(connection);
    }
  }
}
