import { statSync } from 'node:fs';
import type { Knex } from 'knex';
import type { Value } from '../columns';
import { QUEUE, QUEUE_ORDER_INDEX } from '../tables';
import type { Dialect } from './dialect';

/** What we use of better-sqlite3. */
interface Connection {
  readonly name: string;
  exec(text: string): void;
  pragma(text: string, options?: { simple: true }): unknown;
  prepare(text: string): { run(values: Value[]): void };
  transaction(work: () => void): { immediate(): void };
}

export function sqlite(): Dialect {
  return {
    name: 'sqlite',
    isServer: false,
    now: `cast(round(unixepoch('subsec') * 1000) as integer)`,

    rowsOf: (response) => response as unknown[],

    // The driver waits for a lock by blocking the event loop. We fail fast and try again later.
    async borrow(sql, work) {
      const connection = sql.native<Connection>();
      const sitesTimeout = connection.pragma('busy_timeout', { simple: true });
      connection.pragma('busy_timeout = 10');
      try {
        return await work(sql);
      } finally {
        connection.pragma(`busy_timeout = ${sitesTimeout}`);
      }
    },
    begin: async (sql, purpose) =>
      void sql.native<Connection>().exec(purpose === 'write' ? 'begin immediate' : 'begin'),
    end: async (sql, how) => void sql.native<Connection>().exec(how),
    isConflict: (error) => String((error as { code?: string }).code).startsWith('SQLITE_BUSY'),
    // A transaction has the whole file to itself.
    lockRows: (query) => query,
    place: async (sql) =>
      String(statSync(sql.native<Connection>().name, { bigint: true, throwIfNoEntry: false })?.ino),
    migrating: (sql, work) => sql.atomically(work),

    async insert(sql, table, columns, items) {
      const connection = sql.native<Connection>();
      const fields = Object.values(columns);
      const statement = connection.prepare(
        `insert into ${table} (${Object.keys(columns)}) values (${fields.map(() => '?')})`,
      );
      connection
        .transaction(() => {
          for (const item of items) statement.run(fields.map((field) => field.of(item)));
        })
        .immediate();
    },

    async deleteByIds(sql, table, ids) {
      await sql.query(`delete from ${table} where id in (select value from json_each(?))`, [
        JSON.stringify(ids),
      ]);
    },

    // The unary plus drops the columns' affinity; with it, SQLite seeks on `queue` alone.
    selectLaneHeads(sql, also) {
      const first = 'order by queue, task_class, priority_rank, run_at limit 1';
      return sql.query(`
        with recursive heads(head) as (
          select (select rowid from ${QUEUE} ${first})
          union all
          select (
            select rowid from ${QUEUE}
            where (queue, task_class, priority_rank)
              >= (+prior.queue, +prior.task_class, prior.priority_rank + 1)
            ${first}
          ) from heads cross join ${QUEUE} prior on prior.rowid = head
        )
        select queue, task_class, priority_rank, run_at
        from heads cross join ${QUEUE} job on job.rowid = head
        union all ${also}`);
    },

    queueInOrder: () => `${QUEUE} indexed by ${QUEUE_ORDER_INDEX}`,
  };
}

/**
 * SQLite uses a partial index only where the query repeats its predicate. PostgreSQL would take
 * that for a second filter, expect few rows, and fetch and sort them all.
 */
export function repeatIndexPredicate(query: Knex.QueryBuilder, predicate: string): void {
  if (query.client.dialect === 'sqlite3') query.whereRaw(predicate);
}

/**
 * Makes the site's transactions take the write lock as they begin. A deferred one that reads and
 * then writes fails at once if another process wrote in between; an immediate one waits.
 */
export function beginImmediately(knex: Knex): void {
  interface Transaction {
    begin(connection: unknown): Promise<unknown>;
    query(connection: unknown, text: string): Promise<unknown>;
  }
  const { client } = knex;
  const createTransaction = client.transaction;
  client.transaction = function (this: unknown, ...args: unknown[]): Transaction {
    const transaction: Transaction = createTransaction.apply(this, args);
    transaction.begin = (connection) => transaction.query(connection, 'BEGIN IMMEDIATE;');
    return transaction;
  };
}
