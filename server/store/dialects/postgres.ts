import type { Client, QueryResult } from 'pg';
import type { ClaimRequest } from '../claims';
import type { Columns, Value } from '../columns';
import type { Session } from '../session';
import { CLAIMS, QUEUE, QUEUE_STATES } from '../tables';
import type { Dialect } from './dialect';

const CHANNEL = 'task_manager';
const MIGRATION_LOCK = 0x7461736b;
const DEADLOCK = '40P01';
const LOCK_TIMEOUT = '55P03';

/** A queue swings between empty and huge, so its statistics are always wrong. */
const WALK_INDEXES = ['enable_seqscan', 'enable_bitmapscan', 'enable_sort', 'jit']
  .map((setting) => `set local ${setting} = off;`)
  .join('');

/** Statements sent together are one round trip and one transaction, also through PgBouncer. */
async function sendTogether<Row>(sql: Session, statements: string): Promise<Row[]> {
  const results = await sql.native<Client>().query(statements);
  return ([results].flat().at(-1) as QueryResult).rows;
}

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
    borrow: (sql, work) => work(sql),
    begin: async (sql) =>
      void (await sendTogether(sql, `begin isolation level read committed; ${timeouts}`)),
    end: async (sql, how) => void (await sendTogether(sql, how)),
    isConflict: (error) =>
      [DEADLOCK, LOCK_TIMEOUT].includes(String((error as { code?: string }).code)),
    lockRows: (query, locked) =>
      locked === 'skip' ? query.forUpdate().skipLocked() : query.forUpdate(),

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

    selectLaneHeads(sql, also) {
      const heads = `select queue, task_class, priority_rank, run_at from ${sql.name(QUEUE)}`;
      const first = 'order by 1, 2, 3, 4 limit 1';
      return sendTogether(
        sql,
        `${WALK_INDEXES}
        with recursive heads as (
          (${heads} ${first})
          union all
          select next.* from heads prior, lateral (
            ${heads} where (queue, task_class, priority_rank)
              > (prior.queue, prior.task_class, prior.priority_rank) ${first}
          ) next
        )
        select * from heads union all ${also}`,
      );
    },

    queueInOrder: (sql) => sql.name(QUEUE),

    async claim(sql, request) {
      const statements = timeouts + WALK_INDEXES + claimStatement(sql, request);
      return (await sendTogether<{ jobs: string }>(sql, statements))[0]?.jobs;
    },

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

const SEPARATOR = '\u001f';

/** Sends a column as one string, or as one value where all rows agree: little to parse. */
async function insert<Item>(
  sql: Session,
  table: string,
  columns: Columns<Item>,
  items: Item[],
): Promise<void> {
  const values: Value[] = [];
  const selected = Object.values(columns).map(({ type, of }, index) => {
    const cells = items.map(of);
    const first = cells[0]!;
    // The first column is always sent in full: it gives the number of rows.
    if (items.length === 1 || (index > 0 && cells.every((cell) => cell === first))) {
      return `$${values.push(first)}::${type}`;
    }
    const list = `$${values.push(cells.join(SEPARATOR))}`;
    return `string_to_table(${list}, chr(31), '')::${type}`;
  });
  const text = `insert into ${sql.name(table)} (${Object.keys(columns)}) select ${selected}`;
  await sql.native<Client>().query(text, values);
}

/** Merges the lanes lazily, locks only the rows it takes, and packs them as `claims` does. */
function claimStatement(sql: Session, request: ClaimRequest): string {
  const literal = (text: string): string => sql.native<Client>().escapeLiteral(text);
  const [waiting, queue] = [sql.name(QUEUE), literal(request.queue)];
  const sites = request.sites?.map((site) => literal(site ?? ''));
  const lanes = request.taskClasses.map(
    (taskClass) => `(
      select ctid as place, run_at, id from ${waiting}
      where queue = ${queue} and task_class = ${literal(taskClass)}
        and priority_rank = ${-request.priority} and run_at <= ${request.now}
        ${sites ? `and coalesce(site, '') in (${sites})` : ''}
      order by run_at, id
    )`,
  );
  return `
    with locked as (
      select place, size
      from (select * from (${lanes.join(' union all ')}) lanes order by run_at, id) due,
        lateral (select size from ${waiting} where ctid = place for update skip locked) job
      where not exists (select from ${sql.name(QUEUE_STATES)} where name = ${queue} and paused)
      limit ${request.maxJobs}
    ), sized as (
      select place, sum(size) over (rows unbounded preceding) - size as bytes_before from locked
    ), taken as (
      delete from ${waiting}
      where ctid = any(array(select place from sized where bytes_before < ${request.maxBytes}))
      returning concat(id, E'\\t', task_class, E'\\t', -priority_rank, E'\\t', run_at, E'\\t',
        site, E'\\t', task_id, E'\\t', params, E'\\t', notes) as job
    )
    insert into ${sql.name(CLAIMS)} (id, worker_id, queue, jobs, settled, cancelled)
    select ${literal(request.id)}, ${literal(request.workerId)}, ${queue},
      string_agg(job, E'\\n'), '', ''
    from taken having count(*) > 0
    returning jobs`;
}
