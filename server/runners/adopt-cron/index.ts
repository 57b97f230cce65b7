import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Core } from '@strapi/strapi';
import { z } from 'zod';
import { MAX_TIMER_MS } from '../../engine/fields';
import { parseInput } from '../../engine/input-error';
import { describeError } from '../../engine/jobs/describe-error';
import { taskInput } from '../../service/inputs';
import { runtimeOf } from '../../service/runtime';
import { keysOfAdopted } from '../../store/adopted-tasks';
import { taskManager } from '../../task-manager';
import { isPassing } from '../headless-site';
import { checksRegularly } from '../settings';
import { leftToSite, readWithStrapi, timingOf } from './timing';

type Handler = (context: { strapi: Core.Strapi }, fireDate: Date) => unknown;
type Entries = Record<string, Handler | { task: Handler; options: unknown }>;

/** The name of the class and the key of the task. An entry's own may be a cron line. */
function nameFor(label: string): string {
  if (/^[\w.-]{1,80}$/.test(label)) return `cron::${label}`;
  const words = label.match(/[\w.]+/g)?.join('-') ?? 'entry';
  return `cron::${words.slice(0, 60)}-${hash('sha256', label).slice(0, 8)}`;
}

/** Takes `server.cron.tasks` over. Strapi reads them after every plugin's bootstrap. */
export async function adoptCron(strapi: Core.Strapi): Promise<void> {
  const { settings, engine } = runtimeOf(strapi);
  // Sites often enable cron on one instance only, whose tasks the others must leave alone.
  if (settings.adoptCron && !strapi.config.get('server.cron.enabled')) {
    return engine.around.logger.info('adoptCron adopts nothing: server.cron.enabled is off.');
  }

  const obsolete = new Set(await engine.around.database.run(keysOfAdopted));
  if (settings.adoptCron) {
    const entries = strapi.config.get<Entries>('server.cron.tasks', {});
    const left: Entries = {};
    for (const [label, entry] of Object.entries(entries)) {
      if (await adopt(strapi, label, entries)) obsolete.delete(nameFor(label));
      else left[label] = typeof entry === 'function' ? entry.bind(entries) : entry;
    }
    strapi.config.set('server.cron.tasks', left);
  }
  for (const key of obsolete) await taskManager(strapi).unschedule(key);
}

/** False for an entry that stays with Strapi. */
async function adopt(strapi: Core.Strapi, label: string, entries: Entries): Promise<boolean> {
  const [tasks, runtime] = [taskManager(strapi), runtimeOf(strapi)];
  const { settings, engine } = runtime;
  const entry = entries[label]!;
  const [handler, self, options] =
    typeof entry === 'function' ? [entry, entries, label] : [entry?.task, entry, entry?.options];
  const job = typeof handler === 'function' && readWithStrapi(strapi, label, options);
  if (!job) return false;

  const name = nameFor(label);
  const stored = await tasks.getTask(name);
  let task: z.output<typeof taskInput>;
  try {
    const timing = {
      ...timingOf(job),
      ...(stored && isPassing(runtime) && leftToSite(job, stored)),
    };
    task = parseInput(taskInput, { key: name, name: label, taskClass: name, ...timing });
  } catch (error) {
    const reason = describeError(error).message;
    engine.around.logger.warn(
      `The cron entry "${label}" stays with Strapi's cron, which fires it on every instance and keeps no record: ${reason}`,
    );
    return false;
  }

  // Strapi never fires a date that has passed, but one that fell due since it was adopted stays.
  const isPast = (job.getOnce()?.getTime() ?? Infinity) <= engine.around.clock.now();
  if (isPast && !isDeepStrictEqual(stored?.schedule, task.schedule)) {
    task.schedule = null;
  }

  tasks.define({
    name,
    description: `The entry "${label}" of server.cron.tasks`,
    params: z.strictObject({}),
    queue: 'cron',
    maxAttempts: 1,
    timeoutMs: MAX_TIMER_MS,
    run: async ({ job: { scheduledAt } }) =>
      void (await handler.call(self, { strapi }, scheduledAt ?? new Date())),
  });
  // Where checks come only now and then, nearly every run would count as missed.
  const missed = checksRegularly(settings.runner) ? 'skip' : 'once';
  await tasks.schedule({ ...task, overlap: 'allow', missed });
  return true;
}
