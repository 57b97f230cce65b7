import type { Knex } from 'knex';
import * as claims from '../claims';
import type { Session } from '../session';
import { type StoredTask, toTask } from '../stored-task';
import { QUEUE, TASKS, TURNS } from '../tables';
import * as tasks from '../tasks';
import type { Range } from './search';
import { type SiteList, whereSites } from './site-list';

export const TASK_STATUSES = [
  'enabled',
  'disabled',
  'scheduled',
  'running',
  'late',
  'failing',
  'held',
] as const;
export type TaskStatus = (typeof TASK_STATUSES)[number];

const ORDERS = {
  name: 'lower(name)',
  taskClass: 'task_class',
  site: `coalesce(site, '')`,
  // A task without a next run comes last, whichever the direction.
  nextRunAt: 'next_run_at is null, next_run_at',
};
export const TASK_ORDERS = Object.keys(ORDERS) as (keyof typeof ORDERS)[];

export interface TaskQuery {
  sites?: SiteList;
  search?: string;
  /** Keeps the search out of the names of the tasks whose key begins with one of these. */
  skipsNamesOf?: string[];
  taskClass?: string;
  status?: TaskStatus;
  /** Its next run is no later than this. */
  runsBy?: number;
  sort: keyof typeof ORDERS;
  direction: 'asc' | 'desc';
}

export async function searchTasks(
  sql: Session,
  query: TaskQuery,
  { offset, limit }: Range,
  lateBefore: number,
): Promise<{ results: StoredTask[]; total: number }> {
  const matching = whereSites(sql.table(TASKS), query.sites);
  if (query.taskClass !== undefined) matching.where({ task_class: query.taskClass });
  if (query.runsBy !== undefined) matching.where('next_run_at', '<=', query.runsBy);
  const name = searchedName(sql, query.skipsNamesOf);
  for (const word of query.search?.match(/\S+/g) ?? []) whereWord(matching, word, name);
  if (query.status === 'running') matching.whereIn('document_id', await runningTaskIds(sql));
  else if (query.status === 'late')
    whereLate(sql, matching, withOverdueJob(sql, lateBefore), lateBefore);
  else if (query.status) matching.whereRaw(statusSql(sql, query.status));

  // Ids first: sorting whole rows, with their parameters, takes several times as long.
  const order = `${ORDERS[query.sort]} ${query.direction}, id`;
  const ids = await matching.clone().orderByRaw(order).offset(offset).limit(limit).pluck('id');
  const rows = await tasks.selectAll(sql).whereIn('id', ids).orderByRaw(order);
  const [{ total }] = await matching.count({ total: '*' });
  return { results: rows.map(toTask), total: Number(total) };
}

export async function runningTaskIds(sql: Session): Promise<string[]> {
  const jobs = (await claims.all(sql)).flatMap((claim) => claim.openJobs);
  return [...new Set(jobs.flatMap((job) => job.taskId ?? []))];
}

export function lateTaskIds(sql: Session, among: string[], lateBefore: number): Promise<string[]> {
  const overdue = withOverdueJob(sql, lateBefore).whereIn('task_id', among);
  const listed = sql.table(TASKS).whereIn('document_id', among);
  return whereLate(sql, listed, overdue, lateBefore).pluck('document_id');
}

function withOverdueJob(sql: Session, before: number): Knex.QueryBuilder {
  const runAt = `select run_at from ${sql.name(QUEUE)} job where job.id = ${sql.name(TURNS)}.id`;
  return sql.table(TURNS).select('task_id').whereRaw(`(${runAt}) < ${before}`);
}

/** No check has made its job, or no worker has taken that. */
function whereLate(
  sql: Session,
  query: Knex.QueryBuilder,
  overdue: Knex.QueryBuilder,
  before: number,
): Knex.QueryBuilder {
  return query
    .whereRaw(tasks.isActive(sql))
    .where((late) => void late.where('next_run_at', '<', before).orWhereIn('document_id', overdue));
}

export async function taskNames(
  sql: Session,
  documentIds: string[],
  sites: SiteList,
): Promise<Map<string, string>> {
  const rows = await whereSites(sql.table(TASKS), sites)
    .whereIn('document_id', documentIds)
    .select('document_id', 'name');
  return new Map(rows.map((row: Record<string, string>) => [row.document_id, row.name]));
}

function statusSql(sql: Session, status: Exclude<TaskStatus, 'running' | 'late'>): string {
  return {
    enabled: 'enabled',
    disabled: 'not enabled',
    scheduled: `${tasks.isActive(sql)} and next_run_at is not null`,
    // Quotes within the error's text are escaped, so only the real field can match.
    failing: `enabled and last_run like '%"state":"failed"%'`,
    held: `not ${tasks.isOurs(sql)}`,
  }[status];
}

function searchedName(sql: Session, keyPrefixes: string[] = []): Knex.Raw {
  if (keyPrefixes.length === 0) return sql.raw('name');
  const cases = keyPrefixes.map(() => `when substr(??, 1, ?) = ? then ''`).join(' ');
  const values = keyPrefixes.flatMap((prefix) => ['key', prefix.length, prefix]);
  return sql.raw(`case ${cases} else name end`, values);
}

function whereWord(query: Knex.QueryBuilder, typed: string, name: Knex.Raw): void {
  const word = typed.toLowerCase();
  // SQLite's lower() knows only ASCII, and so does PostgreSQL's in the C locale.
  const letters = [...new Set(word.match(/(?![a-z])\p{Ll}/gu))];
  const text = letters.reduce(
    (inner) => `replace(${inner}, ?, ?)`,
    `lower(concat_ws(' ', ?, task_class, ??, description))`,
  );
  query.whereRaw(`${text} like ? escape '!'`, [
    name,
    'key',
    ...letters.flatMap((letter) => [letter.toUpperCase(), letter]),
    `%${word.replaceAll(/[!%_]/g, '!$&')}%`,
  ]);
}
