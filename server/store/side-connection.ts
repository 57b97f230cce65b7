import type { EventEmitter } from 'node:events';
import type { Database, Work } from './database';
import { Session } from './session';

export interface SideConnectionEvents {
  onNotice(notice: string): void;
  onDrop(): void;
}

/**
 * A connection outside the pool, for heartbeats and notices: jobs that hold every pooled
 * connection must not make their worker look dead. It reconnects at its next use.
 */
export class SideConnection {
  #opened: Promise<Session> | undefined;

  constructor(
    private readonly database: Database,
    private readonly timeoutMs: number,
    private readonly events: SideConnectionEvents,
  ) {}

  async run<Result>(work: Work<Result>): Promise<Result> {
    if (!this.database.dialect.isServer) return this.database.run(work);
    const silence = Promise.withResolvers<never>();
    const timer = setTimeout(
      () => silence.reject(new Error(`The database did not answer in ${this.timeoutMs} ms`)),
      this.timeoutMs,
    );
    try {
      return await Promise.race([(this.#opened ??= this.#open()).then(work), silence.promise]);
    } catch (error) {
      this.close();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  close(): void {
    const { client } = this.database.knex;
    // One that failed to open, or is broken, needs no closing.
    this.#opened?.then((sql) => client.destroyRawConnection(sql.native())).catch(() => {});
    this.#opened = undefined;
  }

  #open(): Promise<Session> {
    const opened: Promise<Session> = this.database.knex.client
      .acquireRawConnection()
      .then(async (connection: EventEmitter) => {
        connection.on('error', () => {
          if (this.#opened !== opened) return;
          this.close();
          this.events.onDrop();
        });
        const sql = new Session(this.database, connection);
        await this.database.dialect.notices?.listen(sql, this.events.onNotice);
        return sql;
      });
    return opened;
  }
}
