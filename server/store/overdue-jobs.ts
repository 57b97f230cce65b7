import type { Session } from './session';
import { QUEUE } from './tables';

/** For each task with a job that has been due since before that time: when the first was due. */
export async function dueSinceByTask(sql: Session, before: number): Promise<Map<string, number>> {
  const rows: { task_id: string; run_at: number | string }[] = await sql
    .table(QUEUE)
    .select('task_id')
    .min({ run_at: 'run_at' })
    .whereNotNull('task_id')
    .where('run_at', '<', before)
    .groupBy('task_id');
  return new Map(rows.map((row) => [row.task_id, Number(row.run_at)]));
}

export async function firstJobId(sql: Session, taskId: string): Promise<string | undefined> {
  return (await sql.table(QUEUE).where({ task_id: taskId }).orderBy('run_at').first('id'))?.id;
}
