import { bootOurs, JOB, unfinishedOf } from '../contestants/task-manager.mts';
import { Operator } from '../databases/operator.mts';
import { startRemote } from '../processes/remote.mts';
import type { SecondSite } from '../processes/second-site.mts';
import { perSecond } from '../statistics.mts';
import { fill } from './payloads.mts';
import { Tally, untilCommitted } from './tally.mts';
import { type Figures, type Trial, warmUpFor } from './trial.mts';

const JOB_MS = 50;

/** Drains `count` jobs a worker over one, two and four processes, which all runs share. */
export async function measure({ database, count, runs }: Trial): Promise<Figures[]> {
  const { tasks } = await bootOurs(database);
  const [operator, tally] = [new Operator(database), new Tally()];
  // This process only enqueues.
  tasks.define({ name: JOB, run() {} });
  const workers = await Array.fromAsync({ length: 4 }, async () => {
    const worker = startRemote<SecondSite>('second-site.mts', {
      onNotice: (index) => tally.record(index),
    });
    await worker.call('boot', database, JOB, JOB_MS);
    return worker;
  });

  async function drain(size: number, jobsEach: number): Promise<number> {
    const [crew, jobs] = [workers.slice(0, size), size * jobsEach];
    const allRan = tally.expect(jobs);
    await fill(jobs, (payloads) => tasks.enqueueMany(JOB, payloads));
    await operator.analyze();
    const startedAt = performance.now();
    await Promise.all(crew.map((worker) => worker.call('start')));
    await allRan;
    await untilCommitted(() => unfinishedOf(tasks));
    const rate = perSecond(jobs, startedAt);
    await Promise.all(crew.map((worker) => worker.call('stop')));
    tally.verify();
    return rate;
  }

  await drain(workers.length, warmUpFor(count));
  const figures = await Array.fromAsync({ length: runs }, async () => {
    const [one, two, four] = [await drain(1, count), await drain(2, count), await drain(4, count)];
    return { one, twoTimes: two / one, fourTimes: four / one };
  });
  await Promise.all(workers.map((worker) => worker.end()));
  return figures;
}
