import { setTimeout as sleep } from 'node:timers/promises';
import { bootOurs, JOB, unfinishedOf } from '../contestants/task-manager.mts';
import { Operator } from '../databases/operator.mts';
import { startRemote } from '../processes/remote.mts';
import type { Visitor } from '../processes/visitor.mts';
import { median, percentile, perSecond } from '../statistics.mts';
import { fill, type Payload } from './payloads.mts';
import { Tally, untilCommitted } from './tally.mts';
import { type Figures, type Trial, warmUpFor } from './trial.mts';

const REQUEST_EVERY_MS = 15;
const REQUESTS = 300;
const NOTES = 10;

/** A drain is shorter than the sample, so there are several, and requests only while one runs. */
export async function measure({ database, count, scale }: Trial): Promise<Figures> {
  const { strapi, tasks, url } = await bootOurs(database, { listen: true });
  const [operator, tally] = [new Operator(database), new Tally()];
  tasks.define<Payload>({ name: JOB, run: async ({ params }) => tally.record(params.index) });
  for (let note = 0; note < NOTES; note++) {
    await strapi.documents('api::note.note').create({ data: { text: `Note ${note}` } });
  }
  const { accessKey } = await strapi
    .service('admin::api-token')
    .create({ name: 'bench', type: 'read-only', lifespan: null });
  const visitor = startRemote<Visitor>('visitor.mts');

  async function visitDuring(work: () => Promise<unknown>): Promise<number[]> {
    await visitor.call('start', `${url}/api/notes`, accessKey, REQUEST_EVERY_MS);
    await work();
    return visitor.call('stop');
  }

  const rates: number[] = [];
  async function visitDuringDrain(jobs: number): Promise<number[]> {
    const allRan = tally.expect(jobs);
    await fill(jobs, (payloads) => tasks.enqueueMany(JOB, payloads));
    await operator.analyze();
    const times = await visitDuring(async () => {
      const startedAt = performance.now();
      await tasks.start();
      await allRan;
      rates.push(perSecond(jobs, startedAt));
    });
    await untilCommitted(() => unfinishedOf(tasks));
    await tasks.stop();
    tally.verify();
    return times;
  }

  const wanted = Math.max(20, REQUESTS * scale);
  await visitDuringDrain(warmUpFor(count));
  await tasks.start();
  await visitDuring(() => sleep((wanted * REQUEST_EVERY_MS) / 3));
  const idle = await visitDuring(() => sleep(wanted * REQUEST_EVERY_MS));
  await tasks.stop();

  const draining: number[] = [];
  while (draining.length < wanted) draining.push(...(await visitDuringDrain(count)));
  await visitor.end();
  const [idleMs, drainingMs] = [percentile(idle, 99), percentile(draining, 99)];
  return { idleMs, drainingMs, addedMs: drainingMs - idleMs, rate: median(rates.slice(1)) };
}
