import type { StoredTask } from '../store/stored-task';
import * as tasks from '../store/tasks';
import type { Invocation } from './invocation';

/** All tasks of the site that was asked for, by name. */
export async function storedTasks({ runtime, site }: Invocation): Promise<StoredTask[]> {
  const { database } = runtime.engine.around;
  const all = await database.run((sql) => tasks.list(sql, site, 0, Number.MAX_SAFE_INTEGER));
  return all.results;
}

export function isDue({ enabled, held, nextRunAt }: StoredTask, now: number): boolean {
  return enabled && !held && nextRunAt !== null && nextRunAt <= now;
}

/** How JSON names a task. */
export function identify({ documentId, key, name, taskClass, site }: StoredTask): object {
  return { documentId, key, name, taskClass, site };
}
