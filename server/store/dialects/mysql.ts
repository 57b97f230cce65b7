import type { Session } from '../session';
import { FACTS, QUEUE, QUEUE_ORDER_INDEX } from '../tables';
import { type Dialect, ISOLATION } from './dialect';

/** What we use of mysql2. */
interface Connection {
  promise(): { query(text: string, values?: unknown[]): Promise<unknown> };
}

const TIMEOUTS = ['wait_timeout', 'net_write_timeout', 'innodb_lock_wait_timeout'];
const CONFLICTS = new Set(['ER_LOCK_DEADLOCK', 'ER_LOCK_WAIT_TIMEOUT', 'ER_CHECKREAD']);
const MIGRATION_LOCK = `concat('task_manager:', md5(database()))`;

async function send(sql: Session, text: string, values?: unknown[]): Promise<void> {
  await sql.native<Connection>().promise().query(text, values);
}

export function mysql(lockMs: number): Dialect {
  const seconds = Math.max(1, Math.floor(lockMs / 1000));
  // These exist only for a whole session, and the session is the site's: we put them back.
  const shorten = TIMEOUTS.map((name) => `@site_${name} = @@${name}, ${name} = ${seconds}`);
  const restore = TIMEOUTS.map((name) => `${name} = @site_${name}`);
  const queueInOrder = (sql: Session): string =>
    `${sql.name(QUEUE)} force index (${QUEUE_ORDER_INDEX})`;

  return {
    name: 'mysql',
    isServer: true,
    now: `(timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000)`,

    rowsOf: (response) => (response as [unknown[]])[0],
    borrow: (sql, work) => work(sql),

    async begin(sql, purpose) {
      await send(sql, `set ${shorten}`);
      // The default level takes gap locks, on which workers and enqueuers deadlock.
      await send(sql, `set transaction isolation level ${ISOLATION[purpose]}`);
      await send(sql, 'begin');
    },
    async end(sql, how) {
      await send(sql, how);
      await send(sql, `set ${restore}`);
    },
    isConflict: (error) => CONFLICTS.has(String((error as { code?: string }).code)),
    lockRows: (query, locked) =>
      locked === 'skip' ? query.forUpdate().skipLocked() : query.forUpdate(),

    async place(sql) {
      const [row] = await sql.query<{ place: string }>(
        `select concat_ws(' ', table_schema, unix_timestamp(create_time)) as place
         from information_schema.tables where table_schema = database() and table_name = ?`,
        [FACTS],
      );
      return row!.place;
    },

    // DDL commits by itself here, so the lock cannot be a transaction's.
    async migrating(sql, work) {
      const [lock] = await sql.query<{ taken: unknown }>(
        `select get_lock(${MIGRATION_LOCK}, 300) as taken`,
      );
      if (Number(lock?.taken) !== 1) throw new Error('Another instance is still migrating.');
      try {
        await work(sql);
      } finally {
        await send(sql, `do release_lock(${MIGRATION_LOCK})`);
      }
    },

    insert(sql, table, columns, items) {
      const fields = Object.values(columns);
      const rows = items.map((item) => fields.map((field) => field.of(item)));
      return send(sql, `insert into ${sql.name(table)} (${Object.keys(columns)}) values ?`, [rows]);
    },

    // Left to itself the planner scans a small table, and waits for every locked row in it.
    deleteByIds: (sql, table, ids) =>
      send(
        sql,
        `delete doomed from ${sql.name(table)} doomed force index (primary) where id in (?)`,
        [ids],
      ),

    selectLaneHeads: (sql, also) =>
      sql.query(`
        select queue, task_class, priority_rank, min(run_at) as run_at
        from ${queueInOrder(sql)} group by queue, task_class, priority_rank
        union all ${also}`),

    queueInOrder,
  };
}
