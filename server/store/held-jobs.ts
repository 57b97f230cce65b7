import * as claims from './claims';
import * as facts from './facts';
import * as queue from './queue';
import * as queueStates from './queue-states';
import type { Session } from './session';
import { CLAIMS, COUNTS, QUEUE, RECORDS } from './tables';
import { NEVER_HELD } from './tasks';

// Jobs are held in a paused twin of their queue, so that the queue itself goes on with new work.
// A fact under the twin's name tells where they belong.

const MAX_NAME_LENGTH = 100;

const twins = (sql: Session): Promise<Map<facts.Fact, string>> => facts.list(sql, 'held');

async function move(sql: Session, from: string, to: string): Promise<void> {
  // Claims first, or a job that is recovered meanwhile would stay behind.
  await sql.table(CLAIMS).where({ queue: from }).update({ queue: to });
  // With its key, a held job would swallow a new one.
  await sql.table(QUEUE).where({ queue: from }).update({ queue: to, key_hash: null });
}

export const twinNames = async (sql: Session): Promise<Set<string>> =>
  new Set((await twins(sql)).keys());

/** Holds every unfinished job. */
export async function hold(sql: Session): Promise<void> {
  const claimed = (await claims.all(sql)).flatMap(({ openJobs }) => openJobs);
  const queues = [...(await queue.survey(sql)).lanes, ...claimed]
    .filter(({ taskClass }) => !NEVER_HELD.includes(taskClass))
    .map((job) => job.queue);
  for (const name of new Set(queues).difference(await twinNames(sql))) {
    const twin = `held:${name}`.slice(0, MAX_NAME_LENGTH) as facts.Fact;
    await facts.set(sql, twin, name);
    await queueStates.setPaused(sql, twin, true);
    await move(sql, name, twin);
  }
}

/** The twins in which jobs still wait. */
export async function queueNames(sql: Session): Promise<string[]> {
  const names = [...(await twinNames(sql))];
  const lanes = names.length > 0 ? (await queue.survey(sql)).lanes : [];
  return names.filter((name) => lanes.some((lane) => lane.queue === name));
}

export async function release(sql: Session): Promise<void> {
  for (const [twin, name] of await twins(sql)) {
    await move(sql, twin, name);
    // Those that were cancelled meanwhile can be retried, and must then keep their queue's rules.
    for (const table of [RECORDS, COUNTS]) {
      await sql.table(table).where({ queue: twin }).update({ queue: name });
    }
    await queueStates.setPaused(sql, twin, false);
    await facts.forget(sql, twin);
  }
}
