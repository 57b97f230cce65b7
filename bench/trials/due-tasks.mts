import { bootOurs, JOB, unfinishedOf } from '../contestants/task-manager.mts';
import { median, percentile } from '../statistics.mts';
import { type Payload, payloadOf } from './payloads.mts';
import { Tally, untilCommitted } from './tally.mts';
import { type Figures, type Trial, warmUpFor } from './trial.mts';

/** A prime, so that the tasks do not keep step with the timer's interval. */
const APART_MS = 23;

/** How late one-off tasks start, one after another. */
export async function measure({ database, count }: Trial): Promise<Figures> {
  const { tasks } = await bootOurs(database);
  const tally = new Tally();
  let delays: number[] = [];
  tasks.define<Payload>({
    name: JOB,
    async run({ params, job }) {
      delays.push(Date.now() - job.scheduledAt!.getTime());
      tally.record(params.index);
    },
  });
  await tasks.start();

  /** Gives the milliseconds that it took to schedule them. */
  async function runTasks(total: number, leadMs: number): Promise<number> {
    const [allRan, startedAt] = [tally.expect(total), Date.now()];
    for (let index = 0; index < total; index++) {
      const at = new Date(startedAt + leadMs + index * APART_MS).toISOString();
      await tasks.schedule({ taskClass: JOB, key: at, params: payloadOf(index), schedule: { at } });
    }
    const schedulingMs = Date.now() - startedAt;
    await allRan;
    await untilCommitted(() => unfinishedOf(tasks));
    tally.verify();
    return schedulingMs;
  }

  const msPerTask = (await runTasks(warmUpFor(count), 500)) / warmUpFor(count);
  const leadMs = Math.ceil(300 + 1.5 * msPerTask * count);
  delays = [];
  if ((await runTasks(count, leadMs)) > leadMs)
    throw new Error('Tasks fell due before all were scheduled');
  if (Math.min(...delays) < 0) throw new Error('A task started early');
  return { medianMs: median(delays), p99Ms: percentile(delays, 99) };
}
