import type { Core } from '@strapi/strapi';
import type { Registry } from '../engine/classes/registry';
import type { ContentEvent } from '../engine/classes/task-class';
import type { StoredTask } from '../store/stored-task';
import { type DocumentCall, foresee } from './document-events';

/** What a task's `beforeTrigger` gave for an event's entry. It rejects with what that threw. */
export type Earlier = (task: StoredTask, event: ContentEvent) => Promise<unknown> | undefined;

/** Lets the classes that ask for it see the entries that an update or a publish will replace. */
export async function lookAhead(
  strapi: Core.Strapi,
  registry: Registry,
  tasks: StoredTask[],
  call: DocumentCall,
): Promise<Earlier | undefined> {
  if (call.action !== 'update' && call.action !== 'publish') return undefined;
  const asking = new Set(tasks.filter((task) => registry.find(task.taskClass)?.beforeTrigger));
  if (asking.size === 0) return undefined;

  const seen = new Map<string, Promise<unknown>>();
  const keyOf = (task: StoredTask, { locale }: ContentEvent): string =>
    `${task.documentId} ${locale}`;
  for (const event of await foresee(strapi, call)) {
    for (const task of asking) {
      const { beforeTrigger, parameters } = registry.get(task.taskClass);
      const looked = Promise.try(() =>
        beforeTrigger!({ params: parameters.load(task.params, () => {}), event }),
      );
      seen.set(keyOf(task, event), looked);
      await Promise.allSettled([looked]);
    }
  }
  return (task, event) => seen.get(keyOf(task, event));
}
