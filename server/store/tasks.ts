import type { Knex } from 'knex';
import type { Value } from './columns';
import * as facts from './facts';
import type { Session } from './session';
import { type StoredTask, toRow, toTask } from './stored-task';
import { TASKS } from './tables';

/** What a runner needs to know between checks. */
export interface Outlook {
  databaseTime: number;
  nextRunAt: number | null;
  /** Changes with any task that has triggers, also through an import. */
  triggersVersion: string;
  controls: string;
}

/** An editor's scheduled publishing belongs to the content, and goes where that goes. */
export const NEVER_HELD = ['core::publish', 'core::unpublish'];

const isMadeHere = (sql: Session): string =>
  `coalesce(installation, '') = ${facts.select(sql, 'installation')}`;
export const isOurs = (sql: Session): string =>
  `(${isMadeHere(sql)} or task_class in (${NEVER_HELD.map((name) => `'${name}'`)}))`;
export const isActive = (sql: Session): string => `enabled and ${isOurs(sql)}`;

export const selectAll = (sql: Session): Knex.QueryBuilder =>
  sql
    .table(TASKS)
    .select('*', sql.raw(`${isOurs(sql)} as is_ours, ${isMadeHere(sql)} as is_made_here`));

const ofSite = (site: string | null | undefined): object => (site === undefined ? {} : { site });

export type TaskRef = { key: string } | { documentId: string };
const refColumns = (ref: TaskRef): object => ('key' in ref ? ref : { document_id: ref.documentId });

export async function find(sql: Session, ref: TaskRef): Promise<StoredTask | undefined> {
  return (await selectAll(sql).where(refColumns(ref))).map(toTask)[0];
}

export async function lock(sql: Session, ref: TaskRef): Promise<StoredTask | undefined> {
  return (await sql.dialect.lockRows(selectAll(sql).where(refColumns(ref)), 'wait')).map(toTask)[0];
}

export async function lockAll(sql: Session, documentIds: string[]): Promise<StoredTask[]> {
  const query = selectAll(sql).whereIn('document_id', documentIds).orderBy('document_id');
  return (await sql.dialect.lockRows(query, 'wait')).map(toTask);
}

/** Longest overdue first. Those that another instance is handling are left to it. */
export async function lockDue(
  sql: Session,
  now: number,
  site: string | null | undefined,
  limit: number,
): Promise<StoredTask[]> {
  const due = selectAll(sql).where('next_run_at', '<=', now).where(ofSite(site));
  due.whereRaw(isActive(sql)).orderBy(['next_run_at', 'id']).limit(limit);
  return (await sql.dialect.lockRows(due, 'skip')).map(toTask);
}

export async function activeWithTriggers(sql: Session): Promise<StoredTask[]> {
  const rows = await selectAll(sql)
    .where({ has_triggers: true })
    .whereRaw(isActive(sql))
    .orderBy('id');
  return rows.map(toTask);
}

export async function list(
  sql: Session,
  site: string | null | undefined,
  offset: number,
  limit: number,
): Promise<{ results: StoredTask[]; total: number }> {
  const rows = await selectAll(sql)
    .where(ofSite(site))
    .orderBy(['name', 'id'])
    .offset(offset)
    .limit(limit);
  const [{ total }] = await sql.table(TASKS).where(ofSite(site)).count({ total: '*' });
  return { results: rows.map(toTask), total: Number(total) };
}

export async function outlook(sql: Session): Promise<Outlook> {
  const table = sql.name(TASKS);
  const [row] = await sql.query<Record<string, Value>>(`
    select ${sql.dialect.now} as database_time, ${facts.select(sql, 'controls')} as controls,
      (select next_run_at from ${table} where next_run_at is not null and ${isActive(sql)}
       order by next_run_at limit 1) as next_run_at,
      count(*) as tasks, sum(revision) as revisions, max(id) as last_id
    from ${table} where has_triggers = true`);
  const { database_time, controls, next_run_at, tasks: count, revisions, last_id } = row!;
  return {
    databaseTime: Number(database_time),
    nextRunAt: next_run_at === null ? null : Number(next_run_at),
    triggersVersion: [count, revisions, last_id].join(),
    controls: controls as string,
  };
}

const stamp = (sql: Session, task: StoredTask): object => ({
  ...toRow(task),
  updated_at: new Date(),
  ...(task.imported ? {} : { installation: sql.raw(facts.select(sql, 'installation')) }),
});

/** Does nothing if another instance has just added a task with this key. */
export async function add(sql: Session, task: StoredTask): Promise<void> {
  const row = { ...stamp(sql, task), created_at: new Date(), published_at: new Date() };
  await sql.table(TASKS).insert(row).onConflict('key').merge(['published_at']);
}

export async function save(sql: Session, task: StoredTask): Promise<void> {
  await sql.table(TASKS).where({ document_id: task.documentId }).update(stamp(sql, task));
}

const UPDATES_PER_STATEMENT = 250;

/** Sets one column, to a value of its own for each task. */
export async function setEach(
  sql: Session,
  column: 'next_run_at' | 'last_run',
  valueByTask: Map<string, Value>,
): Promise<void> {
  const entries = [...valueByTask];
  for (let start = 0; start < entries.length; start += UPDATES_PER_STATEMENT) {
    const part = entries.slice(start, start + UPDATES_PER_STATEMENT);
    await sql.query(
      `update ${sql.name(TASKS)}
       set ${column} = case document_id ${'when ? then ? '.repeat(part.length)} else ${column} end
       where document_id in (${part.map(() => '?')})`,
      [...part.flat(), ...part.map(([documentId]) => documentId)],
    );
  }
}

export async function remove(sql: Session, documentId: string): Promise<void> {
  await sql.table(TASKS).where({ document_id: documentId }).delete();
}

const held = (sql: Session): Knex.QueryBuilder => sql.table(TASKS).whereRaw(`not ${isOurs(sql)}`);

export async function countHeld(sql: Session): Promise<number> {
  return Number((await held(sql).count({ total: '*' }))[0].total);
}

function adopt(sql: Session, query: Knex.QueryBuilder): Promise<number> {
  return query.update({
    installation: sql.raw(facts.select(sql, 'installation')),
    revision: sql.raw('revision + 1'),
  });
}

export const releaseHeld = (sql: Session): Promise<number> => adopt(sql, held(sql));

export function adoptFrom(
  sql: Session,
  installation: string,
  which: 'all' | 'never held',
): Promise<number> {
  const theirs = sql.table(TASKS).where({ installation });
  return adopt(sql, which === 'all' ? theirs : theirs.whereIn('task_class', NEVER_HELD));
}
