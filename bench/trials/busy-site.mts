import type { Knex } from 'knex';
import type { TestSite } from '../../test/support/site.mts';

const WEEK_MS = 7 * 86_400_000;

/** Ten classes in five queues. Half of the work is Global, and the rest belongs to three sites. */
const CLASS = `concat('app::class-', n % 10)`;
const QUEUE = `concat('queue-', n % 5)`;
const SITE = `case when n % 14 < 7 then null else concat('site-', n % 3) end`;

export const SITES = [0, 1, 2].map((n) => ({ key: `site-${n}`, name: `Site ${n}` }));

function numbers(count: number): string {
  return `(with recursive digits(d) as (select 0 union all select d + 1 from digits where d < ${Math.ceil(Math.sqrt(count))})
    select cast(high.d * ${Math.ceil(Math.sqrt(count)) + 1} + low.d as bigint) as n from digits high cross join digits low) numbers
    where n < ${count} order by n`;
}

/**
 * Fills a site's tables with SQL, which takes seconds where the service would take minutes: tasks,
 * waiting jobs, and a week of records of which one in 23 failed.
 */
export async function fillBusySite(
  { strapi, tasks }: TestSite,
  taskCount: number,
  jobCount: number,
): Promise<void> {
  const knex: Knex = strapi.db.connection;
  const now = Date.now();
  const isPostgres = strapi.db.dialect.client === 'postgres';
  const jobId = (offset: number): string =>
    `concat('00000000-0000-7000-8000-', ${100_000_000_000 + offset} + n)`;
  const taskId = `case when n % 4 = 0 then concat('task-', n / 4 % ${taskCount}) end`;

  const model = {
    taskClass: 'app::class-0',
    timeZone: 'Europe/Berlin',
    schedule: { cron: '*/5 * * * *' },
  };
  const { documentId } = await tasks.createTask(model);
  const lastRun = (state: string): string =>
    `'${JSON.stringify({ jobId: documentId, state, startedAt: now, finishedAt: now, error: null, earlier: Array(9).fill(state) })}'`;
  const copied =
    'params, schedule, triggers, has_triggers, time_zone, enabled, delete_after_run, missed, overlap, installation, revision';
  await knex.raw(`
    insert into task_manager_tasks (document_id, name, task_class, queue, site, next_run_at, last_run, ${copied})
    select concat('task-', n), concat('Nightly report ', n * 7919 % ${taskCount}), ${CLASS}, ${QUEUE}, ${SITE}, ${now} + n * 1000,
      case when n % 23 = 0 then ${lastRun('failed')} else ${lastRun('succeeded')} end, ${copied}
    from task_manager_tasks cross join ${numbers(taskCount - 1)}`);

  await knex.raw(`
    insert into task_manager_queue (id, run_at, priority_rank, size, queue, task_class, site, task_id, params)
    select cast(${jobId(0)} as ${isPostgres ? 'uuid' : 'text'}), ${now - jobCount / 2} + n, 0, 20, ${QUEUE}, ${CLASS}, ${SITE}, ${taskId},
      concat('{"index":', n, '}')
    from ${numbers(jobCount)}`);

  // Every task has a run under way.
  await knex.raw(`
    insert into task_manager_turns (id, task_id) select id, task_id from task_manager_queue
    where task_id is not null and run_at < ${now - jobCount / 2 + 4 * taskCount}`);

  const finishedAt = `${now - WEEK_MS} + n * ${WEEK_MS} / ${jobCount}`;
  await knex.raw(`
    insert into task_manager_jobs (document_id, queue, task_class, site, task_id, state, priority, attempts,
      run_at, started_at, finished_at, worker, params, result)
    select ${jobId(jobCount)}, ${QUEUE}, ${CLASS}, ${SITE}, ${taskId}, case when n % 23 = 0 then 'failed' else 'succeeded' end,
      0, 1, ${finishedAt} - 20, ${finishedAt} - 10, ${finishedAt}, 'host:1', concat('{"index":', n, '}'), '{"sent":1}'
    from ${numbers(jobCount)}`);

  // As the pruner leaves them: by the minute for 25 hours, and by the hour before that.
  const isRecent = `finished_at > ${now - 25 * 3_600_000}`;
  await knex.raw(`
    insert into task_manager_counts (folds, minute_at, queue, task_class, site, state, jobs, waited_ms)
    select case when ${isRecent} then 1 else 2 end,
      finished_at - finished_at % case when ${isRecent} then 60000 else 3600000 end,
      queue, task_class, site, state, count(*), 10 * count(*)
    from task_manager_jobs group by 1, 2, 3, 4, 5, 6 order by 2`);

  // What autovacuum does within a minute. Nothing analyzes a site's SQLite file.
  if (isPostgres) await knex.raw('vacuum analyze');
}
