import { hash } from 'node:crypto';
import * as facts from '../../store/facts';
import type { Session } from '../../store/session';
import type { StoredTask, TaskDefinition } from '../../store/stored-task';
import * as tasks from '../../store/tasks';

// A task that deleted itself leaves a mark, or the code that declares it would bring it back.

const markName = (key: string): facts.Fact => `spent:${hash('sha256', key, 'base64url')}`;

const occasionOf = ({ taskClass, schedule }: TaskDefinition): string =>
  hash('sha256', JSON.stringify([taskClass, schedule]), 'base64url');

export async function deleteSpent(sql: Session, task: StoredTask): Promise<void> {
  await tasks.remove(sql, task.documentId);
  if (task.key !== null && task.declaredEnabled !== null) {
    await facts.set(sql, markName(task.key), `${occasionOf(task)} ${task.documentId}`);
  }
}

/** The `documentId` that this same task had, if it has run and deleted itself. */
export async function findSpent(sql: Session, task: TaskDefinition): Promise<string | undefined> {
  if (task.key === null) return undefined;
  const [occasion, documentId] = (await facts.get(sql, markName(task.key)))?.split(' ') ?? [];
  return occasion === occasionOf(task) ? documentId : undefined;
}

export function forgetSpent(sql: Session, key: string): Promise<void> {
  return facts.forget(sql, markName(key));
}
