import type { ClaimRequest, NewClaim } from '../../claiming';
import type { Session } from '../../session';
import { CLAIMS, QUEUE, QUEUE_STATES } from '../../tables';
import { sendUnder } from './send';

/** A queue swings between empty and huge, so its statistics are always wrong. */
const WALK_INDEXES = ['enable_seqscan', 'enable_bitmapscan', 'enable_sort', 'jit']
  .map((setting) => `set local ${setting} = off;`)
  .join('')
  .concat('set local plan_cache_mode = force_generic_plan;');

function withLaneHeads(sql: Session): string {
  const heads = `select queue, task_class, priority_rank, run_at from ${sql.name(QUEUE)}`;
  const first = 'order by 1, 2, 3, 4 limit 1';
  return `
    with recursive heads as (
      (${heads} ${first})
      union all
      select next.* from heads prior, lateral (
        ${heads} where (queue, task_class, priority_rank)
          > (prior.queue, prior.task_class, prior.priority_rank) ${first}
      ) next
    )`;
}

const isNotPaused = (sql: Session): string =>
  `not exists (select from ${sql.name(QUEUE_STATES)} where name = $3::text and paused)`;

const intoClaims = (sql: Session): string => `
  insert into ${sql.name(CLAIMS)} (id, worker_id, queue, settled, cancelled, jobs)
  select $1::uuid, $2::uuid, $3::text, '', ''`;

export function selectLaneHeads<Row>(sql: Session, also: string): Promise<Row[]> {
  return sendUnder(
    sql,
    WALK_INDEXES,
    `${withLaneHeads(sql)} select * from heads union all ${also}`,
  );
}

export async function claimNew(sql: Session, claim: NewClaim, packed: string): Promise<boolean> {
  const statement = `
    ${withLaneHeads(sql)} ${intoClaims(sql)}, $5::text
    where ${isNotPaused(sql)}
      and not exists (select from heads where queue = $3::text and run_at <= $4::bigint)
    returning 1`;
  const values = [claim.id, claim.workerId, claim.queue, claim.now, packed];
  return (await sendUnder(sql, WALK_INDEXES, statement, values)).length > 0;
}

/** Merges the lanes lazily, locks only the rows it takes, and packs them as `pack` does. */
export async function claim(
  sql: Session,
  request: ClaimRequest,
  timeouts: string,
): Promise<string | undefined> {
  const { id, workerId, queue, now, priority, maxJobs, maxBytes } = request;
  const values = [id, workerId, queue, now, 0 - priority, maxJobs, maxBytes];
  const text = (value: string): string => `$${values.push(value)}::text`;
  const waiting = sql.name(QUEUE);
  const sites = request.sites?.map((site) => text(site ?? ''));
  const lanes = request.taskClasses.map(
    (taskClass) => `(
      select ctid as place, run_at, id from ${waiting}
      where queue = $3::text and task_class = ${text(taskClass)}
        and priority_rank = $5::int and run_at <= $4::bigint
        ${sites ? `and coalesce(site, '') in (${sites})` : ''}
      order by run_at, id
    )`,
  );
  const statement = `
    with locked as (
      select place, size
      from (select * from (${lanes.join(' union all ')}) lanes order by run_at, id) due,
        lateral (select size from ${waiting} where ctid = place for update skip locked) job
      where ${isNotPaused(sql)}
      limit $6::int
    ), sized as (
      select place, sum(size) over (rows unbounded preceding) - size as bytes_before from locked
    ), taken as (
      delete from ${waiting}
      where ctid = any(array(select place from sized where bytes_before < $7::int))
      returning concat(id, E'\\t', task_class, E'\\t', -priority_rank, E'\\t', run_at, E'\\t',
        site, E'\\t', task_id, E'\\t', params, E'\\t', notes) as job
    )
    ${intoClaims(sql)}, string_agg(job, E'\\n') from taken having count(*) > 0
    returning jobs`;
  const rows = await sendUnder<{ jobs: string }>(sql, timeouts + WALK_INDEXES, statement, values);
  return rows[0]?.jobs;
}
