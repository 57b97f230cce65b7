import type { Client, QueryResult } from 'pg';
import { FACTS, QUEUE } from '../../tables';
import { type Dialect, ISOLATION } from '../dialect';
import { insert } from './insert';
import { claim, claimNew, selectLaneHeads } from './queue-statements';
import { learnIfDirect, sendTogether } from './send';

const CHANNEL = 'task_manager';
const MIGRATION_LOCK = 0x7461736b;
const DEADLOCK = '40P01';
const LOCK_TIMEOUT = '55P03';
/** Compiling takes longer than any of our queries runs, yet a large table makes it look worthwhile. */
const NO_JIT = 'set local jit = off;';

export function postgres(lockMs: number): Dialect {
  // The last one frees a server that is stuck writing rows to a frozen client.
  const timeouts = ['idle_in_transaction_session_timeout', 'lock_timeout', 'tcp_user_timeout']
    .map((setting) => `set local ${setting} = ${Math.ceil(lockMs)};`)
    .join('');

  return {
    name: 'postgres',
    isServer: true,
    now: 'floor(extract(epoch from clock_timestamp()) * 1000)::bigint',

    rowsOf: (response) => (response as QueryResult).rows,
    async borrow(sql, work) {
      await learnIfDirect(sql);
      return work(sql);
    },
    begin: async (sql, purpose) =>
      void (await sendTogether(
        sql,
        `begin isolation level ${ISOLATION[purpose]}; ${timeouts} ${NO_JIT}`,
      )),
    end: async (sql, how) => void (await sendTogether(sql, how)),
    isConflict: (error) =>
      [DEADLOCK, LOCK_TIMEOUT].includes(String((error as { code?: string }).code)),
    lockRows: (query, locked) =>
      locked === 'skip' ? query.forUpdate().skipLocked() : query.forUpdate(),

    // Two new servers give the same ids to the same dump, so the server's own is needed too.
    async place(sql) {
      const [row] = await sql.query<{ place: string; may_ask: boolean }>(
        `select concat_ws(' ', oid, (?::regclass)::oid) as place,
           has_function_privilege('pg_control_system()', 'execute') as may_ask
         from pg_database where datname = current_database()`,
        [sql.name(FACTS)],
      );
      const [server] = row!.may_ask
        ? await sql.query<{ id: string }>('select system_identifier as id from pg_control_system()')
        : [];
      return `${server?.id} ${row!.place}`;
    },

    migrating: (sql, work) =>
      sql.atomically(async () => {
        await sendTogether(
          sql,
          `set local lock_timeout = 0; set local idle_in_transaction_session_timeout = '1min';
           select pg_advisory_xact_lock(${MIGRATION_LOCK})`,
        );
        await work(sql);
      }),

    insert,
    async deleteByIds(sql, table, ids) {
      await sql.native<Client>().query(`delete from ${sql.name(table)} where id = any($1)`, [ids]);
    },

    selectLaneHeads,
    queueInOrder: (sql) => sql.name(QUEUE),
    claim: (sql, request) => claim(sql, request, timeouts),
    claimNew,

    notices: {
      async send(sql, notice) {
        await sql.native<Client>().query('select pg_notify($1, $2)', [CHANNEL, notice]);
      },
      async listen(sql, listener) {
        const client = sql.native<Client>();
        client.on('notification', ({ payload }) => listener(payload ?? ''));
        await client.query(`listen ${CHANNEL}`);
      },
    },
  };
}
