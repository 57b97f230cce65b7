import type { Columns } from './columns';
import { AFTER_PREVIOUS_RUN } from './queue';
import type { Session } from './session';
import { QUEUE, TASKS, TURNS } from './tables';

/**
 * A run of a task that is under way: due, running or waiting for a retry. Turns are read and
 * written only with their task's row locked.
 */
export interface Turn {
  /** The job's id. */
  id: string;
  taskId: string | null;
}

const COLUMNS: Columns<Turn> = {
  id: { type: 'uuid', of: (turn) => turn.id },
  task_id: { type: 'text', of: (turn) => turn.taskId },
};

export function add(sql: Session, turns: Turn[]): Promise<void> {
  return sql.insert(TURNS, COLUMNS, turns);
}

export function remove(sql: Session, jobIds: string[]): Promise<void> {
  return sql.deleteByIds(TURNS, jobIds);
}

export function ofTasks(sql: Session, taskIds: string[]): Promise<Turn[]> {
  return sql.table(TURNS).whereIn('task_id', taskIds).select('id', 'task_id as taskId');
}

/** For each of the tasks that has no run under way, the job that is next in line. */
export async function next(sql: Session, taskIds: string[]): Promise<Turn[]> {
  // Tasks and our own tables may differ in collation.
  const collate = { postgres: 'collate "C"', mysql: 'collate utf8mb4_bin', sqlite: '' };
  const column =
    sql.dialect.name === 'mysql' ? 'convert(document_id using utf8mb4)' : 'document_id';
  const ofTask = `task_id = ${column} ${collate[sql.dialect.name]}`;
  const rows = await sql.query<{ id: string | null; task_id: string }>(
    `select document_id as task_id, (
       select job.id from ${sql.name(QUEUE)} job where ${ofTask} and run_at = ${AFTER_PREVIOUS_RUN}
       order by priority_rank, job.id limit 1
     ) as id
     from ${sql.name(TASKS)}
     where document_id in (${taskIds.map(() => '?')})
       and not exists (select 1 from ${sql.name(TURNS)} where ${ofTask})`,
    taskIds,
  );
  return rows.flatMap(({ id, task_id }) => (id ? [{ id, taskId: task_id }] : []));
}
