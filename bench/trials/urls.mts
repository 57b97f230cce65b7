import { bootOurs, JOB } from '../contestants/task-manager.mts';
import { median } from '../statistics.mts';
import { fullAccessToken } from './api-token.mts';
import { fill } from './payloads.mts';
import type { Figures, Trial } from './trial.mts';

const SAMPLES = 30;

export async function measure({ database, count }: Trial): Promise<Figures> {
  const { strapi, tasks, url } = await bootOurs(database, { listen: true });
  tasks.define({ name: JOB, run() {} });
  await fill(count, (payloads) => tasks.enqueueMany(JOB, payloads));
  await tasks.drain();
  const headers = { authorization: `Bearer ${await fullAccessToken(strapi)}` };

  async function timeOf(path: string, prepare?: () => Promise<unknown>): Promise<number> {
    const times = await Array.fromAsync({ length: SAMPLES }, async () => {
      await prepare?.();
      const sentAt = performance.now();
      const response = await fetch(url + path, { headers });
      await response.text();
      if (!response.ok) throw new Error(`${path} gave ${response.status}`);
      return performance.now() - sentAt;
    });
    return median(times);
  }

  const makeDue = (): Promise<unknown> =>
    tasks.schedule({ taskClass: JOB, schedule: { at: new Date(Date.now() - 1000) } });
  const figures = {
    idleTickMs: await timeOf('/api/task-manager/tick'),
    busyTickMs: await timeOf('/api/task-manager/tick', makeDue),
    feedMs: await timeOf((await tasks.createFeed()).path),
    healthMs: await timeOf('/api/task-manager/health'),
    metricsMs: await timeOf('/api/task-manager/metrics'),
  };
  if ((await tasks.counts()).succeeded !== count + SAMPLES) throw new Error('A tick ran nothing');
  return figures;
}
