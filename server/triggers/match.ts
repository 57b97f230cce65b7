import type { Core } from '@strapi/strapi';
import type { Registry } from '../engine/classes/registry';
import type { ContentEvent } from '../engine/classes/task-class';
import { describeError } from '../engine/jobs/describe-error';
import { assertJson } from '../engine/json';
import { taskChain, type TasksByEvent } from '../engine/tasks/trigger-index';
import type { Runtime } from '../service/runtime';
import type { StoredTask } from '../store/stored-task';
import { Conditions, hasFilters } from './conditions';
import type { Earlier } from './look-ahead';

/** An event that concerns a task. */
export interface Match {
  task: StoredTask;
  event: ContentEvent;
  delayMs?: number;
  debounceMs?: number;
  /** Why it cannot be told whether the task should run. */
  fault?: string;
}

export const readsEntry = (registry: Registry, task: StoredTask): boolean =>
  task.site !== null ||
  task.triggers.some(hasFilters) ||
  registry.find(task.taskClass)?.onTrigger !== undefined;

export async function match(
  strapi: Core.Strapi,
  { engine, registry }: Runtime,
  tasks: TasksByEvent,
  events: ContentEvent[],
  earlier?: Earlier,
): Promise<Match[]> {
  const [now, writer] = [engine.around.clock.now(), taskChain.getStore()?.at(-1)];
  const matches: Match[] = [];
  for (const event of events) {
    const conditions = new Conditions(strapi, event);
    for (const task of tasks.get(event.name) ?? []) {
      const isInForce = now >= (task.startAt ?? now) && now <= (task.endAt ?? now);
      if (!isInForce || task.documentId === writer) continue;
      try {
        const trigger = await conditions.matchingTrigger(task);
        if (!trigger) continue;
        const plain = { task, event, debounceMs: trigger.debounceMs };
        matches.push(await prepared(registry, plain, await earlier?.(task, event)));
      } catch (error) {
        // A broken task must not keep editors from saving.
        matches.push({ task, event, fault: describeError(error).message });
      }
    }
  }
  return matches;
}

async function prepared(registry: Registry, plain: Match, before: unknown): Promise<Match> {
  const { task, event } = plain;
  const taskClass = registry.find(task.taskClass);
  if (!taskClass?.onTrigger) return plain;
  const params = taskClass.parameters.load(task.params, () => {});
  const {
    ownJob,
    snapshot,
    delayMs = 0,
  } = (await taskClass.onTrigger({ params, event, before })) ?? {};
  if (!ownJob && snapshot === undefined && delayMs === 0) return plain;
  assertJson(snapshot ?? null, ['snapshot']);
  if (!(delayMs >= 0 && delayMs < 2 ** 48)) throw new Error('delayMs: Expected milliseconds');
  // Not debounced: a job that stood for several events would lose all snapshots but one.
  return { task, event: { ...event, snapshot }, delayMs: Math.ceil(delayMs) };
}
