import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from '../../engine/jobs/job';
import type { StoredTask } from '../../store/stored-task';
import type { Invocation, Outcome } from '../invocation';
import { storedTasks } from '../stored-tasks';

const LOOK_EVERY_MS = 100;

/** Follows the job through the database, since any live worker may be the one to take it. */
export async function execute(invocation: Invocation): Promise<Outcome> {
  const { runtime, tasks, signal, print } = invocation;
  const { crew, controls } = runtime.engine;
  // A live worker may not hear of the job before its next check.
  const patienceMs = Math.max(
    runtime.settings.leaseMs / 4,
    Math.min(2 * controls.intervalMs, 5000),
  );
  const { id } = await tasks.execute((await findTask(invocation)).documentId);

  let job: Job | null;
  let printed: Job['log'] = [];
  let lentAt = performance.now();
  for (;;) {
    job = await tasks.getJob(id);
    for (const { at, level, message } of unprinted(job?.log ?? [], printed)) {
      for (const line of message.split('\n')) print(`${at.toISOString()} ${level}: ${line}`);
    }
    if (job?.log.length) printed = job.log;
    const isUnfinished = job?.state === 'running' || (job?.state === 'waiting' && !job.error);
    if (!isUnfinished || signal.aborted) break;
    // The worker that was counted on may have died, and only another can recover its jobs.
    if (performance.now() - lentAt > patienceMs) {
      lentAt = performance.now();
      crew.lendAHand([]);
    }
    await sleep(LOOK_EVERY_MS);
  }
  // This process may also have taken what someone else executed.
  await crew.retire();

  // A class that keeps only its failures leaves no record of a success.
  const { state, result = null, error = null } = job ?? { state: 'succeeded' };
  if (state === 'succeeded') {
    print(result === null ? 'Succeeded.' : `Succeeded: ${JSON.stringify(result)}`);
  } else if (error) {
    print(`Failed${state === 'waiting' ? ', and will be retried' : ''}: ${error.message}`);
  } else {
    print(state === 'cancelled' ? 'Cancelled.' : `Interrupted: the job ${id} has not ended.`);
  }
  return { json: job ?? { id, state }, hasFailed: state !== 'succeeded' };
}

/** A task that was made in the admin panel has no key. */
async function findTask(invocation: Invocation): Promise<StoredTask> {
  const typed = invocation.options.key!.trim();
  const all = await storedTasks(invocation);
  const exact = all.find(({ key, documentId }) => key === typed || documentId === typed);
  if (exact) return exact;
  const alike = all.filter(({ key, name }) =>
    [key, name].some((word) => word?.toLowerCase() === typed.toLowerCase()),
  );
  if (alike.length === 1) return alike[0]!;
  if (alike.length === 0) {
    throw new Error(`No task has the key or name "${typed}": "strapi-tasks list" shows them.`);
  }
  const ids = alike.slice(0, 10).map(({ key, documentId }) => key ?? documentId);
  throw new Error(`${alike.length} tasks are named "${typed}": use one of ${ids.join(', ')}.`);
}

/** A long log loses its oldest lines, so what is new is found by time and not by position. */
function unprinted(log: Job['log'], printed: Job['log']): Job['log'] {
  const lastAt = printed.at(-1)?.at.getTime() ?? -Infinity;
  const printedThen = printed.filter(({ at }) => at.getTime() === lastAt).length;
  const since = log.filter(({ at }) => at.getTime() >= lastAt);
  return since.filter(({ at }, index) => at.getTime() > lastAt || index >= printedThen);
}
