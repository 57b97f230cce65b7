import { setTimeout as sleep } from 'node:timers/promises';
import { bootSite } from '../../test/support/site.mts';
import { JOB, unfinishedOf } from '../contestants/task-manager.mts';
import { countStatements } from '../databases/count-statements.mts';
import { median } from '../statistics.mts';
import { untilCommitted } from './tally.mts';
import type { Figures, Trial } from './trial.mts';

const NOTE = 'api::note.note';
const TRIGGERS = { none: undefined, other: 'delete', matching: 'create' } as const;
/** The triggers take turns, so that the machine's drift falls on all alike. */
const ROUNDS = 4;
/** Lets the job of one save finish before the next. */
const REST_MS = 4;

/** Creates the smallest entry there is, where an added cost shows most. The timer runs. */
export async function measure({
  database,
  count,
  enabled,
}: Trial & { enabled: boolean }): Promise<Figures> {
  const statements = countStatements(database.client);
  const { strapi, tasks } = await bootSite({ database, enabled, listen: true });
  const samples = new Map<string, number[]>();
  let jobsRun = 0;

  async function save(trigger: string): Promise<void> {
    for (let left = Math.ceil(count / ROUNDS); left > 0; left--) {
      await sleep(REST_MS);
      const [before, startedAt] = [statements(), performance.now()];
      await strapi.documents(NOTE).create({ data: { text: 'Saved' } });
      samples.getOrInsert(`${trigger}Ms`, []).push(performance.now() - startedAt);
      samples.getOrInsert(`${trigger}Queries`, []).push(statements() - before);
    }
  }

  if (!enabled) await save('none');
  else {
    tasks.define({ name: JOB, run: async () => void jobsRun++ });
    for (let round = 0; round <= ROUNDS; round++) {
      for (const [name, event] of Object.entries(TRIGGERS)) {
        const triggers = event ? [{ contentType: NOTE, events: [event] }] : [];
        await tasks.schedule({ key: 'watcher', taskClass: JOB, triggers });
        await save(round === 0 ? 'warmUp' : name);
        await untilCommitted(() => unfinishedOf(tasks));
      }
    }
    const matches = (ROUNDS + 1) * Math.ceil(count / ROUNDS);
    if (jobsRun !== matches) throw new Error(`${matches} matching saves ran ${jobsRun} jobs`);
  }
  // The median leaves out the timer's own queries, which fall into a save now and then.
  return Object.fromEntries(samples.entries().map(([name, values]) => [name, median(values)]));
}
