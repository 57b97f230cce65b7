import type { Session } from './session';
import { TASKS } from './tables';

/** The tasks that stand for entries of Strapi's cron, without the copies that people made. */
export function keysOfAdopted(sql: Session): Promise<string[]> {
  return sql
    .table(TASKS)
    .where('key', 'like', 'cron::%')
    .where('task_class', 'like', 'cron::%')
    .whereNotNull('declared_enabled')
    .pluck('key');
}
