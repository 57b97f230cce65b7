import { randomUUID } from 'node:crypto';
import * as facts from '../../facts';
import type { Session } from '../../session';
import * as tables from '../../tables';
import { type Index, SchemaEditor } from '../schema-editor';

const INDEXES: Index[] = [
  {
    name: tables.QUEUE_ORDER_INDEX,
    table: tables.QUEUE,
    columns: 'queue, task_class, priority_rank, run_at, id',
  },
  {
    name: 'task_manager_queue_key',
    table: tables.QUEUE,
    columns: 'key_hash',
    unique: true,
    where: 'key_hash is not null',
  },
  {
    name: 'task_manager_queue_task',
    table: tables.QUEUE,
    columns: 'task_id, run_at, priority_rank, id',
    where: 'task_id is not null',
  },
  {
    name: 'task_manager_queue_site',
    table: tables.QUEUE,
    columns: 'site, run_at, priority_rank, id',
    where: 'site is not null',
  },
  { name: 'task_manager_turns_task', table: tables.TURNS, columns: 'task_id' },
  { name: 'task_manager_counts_age', table: tables.COUNTS, columns: 'folds, minute_at' },
  // Strapi drops the predicate of an index that a content type declares.
  {
    name: 'task_manager_jobs_state',
    table: tables.RECORDS,
    columns: 'state, id',
    where: `state <> 'succeeded'`,
  },
  {
    name: 'task_manager_jobs_task',
    table: tables.RECORDS,
    columns: 'task_id, id',
    where: 'task_id is not null',
  },
  {
    name: 'task_manager_jobs_site',
    table: tables.RECORDS,
    columns: 'site, id',
    where: 'site is not null',
  },
];

export async function createQueueTables(sql: Session): Promise<void> {
  const editor = new SchemaEditor(sql);
  const { uuid, name, text, serial } = editor.types;

  await editor.createTable(tables.FACTS, `name ${name} primary key, value ${text} not null`);
  // priority_rank is the priority negated, so that one ascending index gives the claiming order.
  await editor.createTable(
    tables.QUEUE,
    `id ${uuid} primary key, run_at bigint not null, priority_rank int not null,
     size int not null, queue ${name} not null, task_class ${name} not null, site ${name},
     task_id ${name}, key_hash ${name}, params ${text} not null, notes ${text}`,
  );
  await editor.createTable(
    tables.CLAIMS,
    `id ${uuid} primary key, worker_id ${uuid} not null, queue ${name} not null,
     settled ${text} not null, cancelled ${text} not null, jobs ${text} not null`,
  );
  await editor.createTable(
    tables.REPORTS,
    `claim_id ${uuid} not null, job_id ${uuid} not null, kind ${name} not null,
     content ${text} not null, primary key (claim_id, job_id, kind)`,
  );
  await editor.createTable(tables.TURNS, `id ${uuid} primary key, task_id ${name} not null`);
  await editor.createTable(
    tables.WORKERS,
    `id ${uuid} primary key, name ${name} not null, standing boolean not null,
     task_classes ${text} not null, queues ${text}, started_at bigint not null,
     expires_at bigint not null`,
  );
  await editor.createTable(
    tables.QUEUE_STATES,
    `name ${name} primary key, paused boolean not null default false, recent_starts ${text}`,
  );
  await editor.createTable(
    tables.COUNTS,
    `id ${serial} primary key, folds int not null, minute_at bigint not null,
     queue ${name} not null, task_class ${name} not null, site ${name}, state ${name} not null,
     jobs bigint not null, waited_ms bigint not null`,
  );
  for (const index of INDEXES) await editor.createIndex(index);
  if (sql.dialect.name === 'postgres') await tuneForChurn(sql);
  await facts.set(sql, 'installation', randomUUID());
  await facts.set(sql, 'controls', JSON.stringify({ revision: 0 }));
}

/** These rows live for moments: compressing them is wasted, and vacuum must come often. */
async function tuneForChurn(sql: Session): Promise<void> {
  const vacuumOften = `set (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 1000)`;
  await sql.query(
    `alter table ${sql.name(tables.QUEUE)} alter params set storage external, ${vacuumOften}`,
  );
  await sql.query(`alter table ${sql.name(tables.CLAIMS)} alter jobs set storage external`);
}
