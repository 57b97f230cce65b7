import { setTimeout as sleep } from 'node:timers/promises';
import { bootOurs, JOB } from '../contestants/task-manager.mts';
import { CONCURRENCY } from '../contestants/contestant.mts';
import { Operator } from '../databases/operator.mts';
import { batchesOf, type Payload, shareOut } from './payloads.mts';
import type { Figures, Trial } from './trial.mts';

/** Twice the target, and a divisor of a minute. */
const PERIOD_SECONDS = 6;
const PERIOD_MS = PERIOD_SECONDS * 1000;

/** Making the tasks takes long, so they recur, and each occurrence is a run. */
export async function measure({ database, count, runs }: Trial): Promise<Figures[]> {
  const { tasks } = await bootOurs(database);
  const occurrences = new Map<number, { started: number[]; lastAt: number }>();
  const occurrenceAt = (time: number): { started: number[]; lastAt: number } =>
    occurrences.getOrInsertComputed(time, () => ({ started: [], lastAt: NaN }));
  tasks.define<Payload>({
    name: JOB,
    async run({ params, job }) {
      const occurrence = occurrenceAt(job.scheduledAt!.getTime());
      occurrence.started.push(params.index);
      occurrence.lastAt = Date.now();
    },
  });
  const schedule = { cron: `*/${PERIOD_SECONDS} * * * * *` };
  await shareOut(batchesOf(count, 1), CONCURRENCY, ([params]) =>
    tasks.schedule({ taskClass: JOB, key: `task-${params!.index}`, params, schedule }),
  );
  await new Operator(database).analyze();

  // What fell due meanwhile is the warm-up, and gets half a period at least.
  await tasks.start();
  const firstAt = Math.ceil(Date.now() / PERIOD_MS + 0.5) * PERIOD_MS;
  const dueTimes = Array.from({ length: runs }, (_, run) => firstAt + run * PERIOD_MS);
  const giveUpAt = firstAt + (runs + 1) * PERIOD_MS;
  while (occurrenceAt(dueTimes.at(-1)!).started.length < count && Date.now() < giveUpAt)
    await sleep(100);
  await tasks.stop();

  return dueTimes.map((dueAt) => {
    const { started, lastAt } = occurrenceAt(dueAt);
    if (new Set(started).size < started.length) throw new Error('An occurrence ran twice');
    // A runner that falls a whole period behind lets one run make up for several.
    return { lastStartMs: started.length < count ? Infinity : lastAt - dueAt };
  });
}
