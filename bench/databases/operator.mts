import { createRequire } from 'node:module';
import type { Knex } from 'knex';
import type { DatabaseSettings } from '../../test/support/databases.mts';

// The site's copy: two builds of SQLite in one process do not see each other's locks.
const knex: (config: Knex.Config) => Knex = createRequire(
  new URL('../../package.json', import.meta.url),
)('knex');

const DRIVERS = { postgres: 'pg', mysql: 'mysql2', sqlite: 'better-sqlite3' };

/** What a database's operator does to it, on connections that no contestant pays for. */
export class Operator {
  readonly #kind: DatabaseSettings['client'];
  readonly #connection: DatabaseSettings['connection'];
  #connected: Knex | undefined;

  constructor({ client, connection }: DatabaseSettings) {
    this.#kind = client;
    this.#connection = connection;
  }

  get #knex(): Knex {
    return (this.#connected ??= knex({
      client: DRIVERS[this.#kind],
      connection: this.#connection,
      useNullAsDefault: true,
      pool: { min: 0, max: 2 },
    }));
  }

  async count(table: string, condition = 'true'): Promise<number> {
    const [row] = await this.#knex(table).whereRaw(condition).count({ total: '*' });
    return Number(row!.total);
  }

  async analyze(): Promise<void> {
    // Redis has no planner.
    if (!(this.#kind in DRIVERS)) return;
    if (this.#kind !== 'mysql') await this.#knex.raw('analyze');
    else await this.#knex.raw(`analyze table ${await this.#queueTables()}`);
  }

  /** So that one drain does not pay for the dead rows and dirty pages of what came before. */
  async tidy(): Promise<void> {
    if (this.#kind !== 'postgres') return;
    await this.#knex.raw('vacuum');
    await this.#knex.raw('checkpoint');
  }

  /** From now on, the planner believes that the tables stay as they are. */
  async freezeStatistics(): Promise<void> {
    await this.tidy();
    await this.analyze();
    if (this.#kind === 'sqlite') return;
    const frozen =
      this.#kind === 'mysql' ? 'stats_auto_recalc = 0' : 'set (autovacuum_enabled = false)';
    for (const table of await this.#queueTables())
      await this.#knex.raw(`alter table ${table} ${frozen}`);
  }

  /** Its snapshot keeps the server from removing any row that is deleted from now on. */
  async holdTransactionOpen(): Promise<void> {
    const transaction = await this.#knex.transaction({ isolationLevel: 'repeatable read' });
    await transaction('notes').count();
  }

  #queueTables(): Promise<string[]> {
    const schema = this.#kind === 'mysql' ? 'database()' : 'current_schema()';
    return this.#knex('information_schema.tables')
      .whereRaw(`table_schema = ${schema}`)
      .whereRaw(`(table_name like 'task_manager%' or table_name like 'sidequest%')`)
      .pluck('table_name');
  }
}
