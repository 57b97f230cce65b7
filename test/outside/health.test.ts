import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/use-site.mts';
import { useOutside } from './use-outside.mts';

const { site, call } = useOutside({ intervalMs: 50, leaseMs: 1500, shutdownMs: 50 });

const problems = async (query = '') => {
  const { status, data } = await call(`health${query}`);
  expect([status, data.healthy]).toEqual(data.problems.length > 0 ? [503, false] : [200, true]);
  return data.problems;
};
const comesTo = (...kinds) =>
  eventually(async () => expect((await problems()).map(({ kind }) => kind)).toEqual(kinds));

test('due jobs with no worker are unhealthy, unless they are paused or within the grace', async () => {
  await comesTo();
  await site.tasks.stop();
  const taskClass = site.define({ queue: 'lonely', run() {} });
  await site.tasks.enqueue(taskClass);
  const noWorker = { kind: 'no-worker', message: expect.stringContaining('"lonely"') };
  expect(await problems()).toContainEqual(noWorker);
  expect(await problems('?graceMs=600000')).toEqual([]);
  await site.tasks.pause('lonely');
  expect(await problems()).not.toContainEqual(noWorker);

  await site.tasks.resume('lonely');
  await site.tasks.start();
  await comesTo();
});

test('checks that are stuck or stopped are unhealthy, though the worker lives', async () => {
  const remove = site.tasks.beforeCheck(() => new Promise(() => {}));
  await comesTo('checks-stopped');
  await eventually(async () => expect((await call('health')).data.workers).toBe(1));
  remove();
  await site.tasks.stopEverywhere();
  await comesTo('stopped');
  await site.tasks.startEverywhere();
  await comesTo();
});

test('metrics count the jobs of each class in each state', async () => {
  const gate = Promise.withResolvers();
  onTestFinished(() => gate.resolve());
  const taskClass = site.define({
    queue: 'counted',
    maxAttempts: 1,
    run: ({ params }) => (params.waits ? gate.promise : params.fails && Promise.reject('No')),
  });
  await site.tasks.enqueueMany(taskClass, [
    {},
    {},
    {},
    { fails: true },
    { waits: true },
    { waits: true },
  ]);
  await site.counted(taskClass, { succeeded: 3, failed: 1, running: 2 });
  await site.tasks.pause('counted');
  await site.tasks.enqueue(taskClass);

  const labels = `queue="counted",task_class="${taskClass}"`;
  expect((await call('metrics')).text.split('\n')).toEqual(
    expect.arrayContaining([
      `task_manager_jobs{${labels},state="waiting"} 1`,
      `task_manager_jobs{${labels},state="running"} 2`,
      `task_manager_jobs{${labels},state="failed"} 1`,
      `task_manager_jobs{${labels},state="cancelled"} 0`,
      `task_manager_jobs_succeeded_total{${labels}} 3`,
      '# TYPE task_manager_jobs_succeeded_total counter',
      'task_manager_queue_paused{queue="counted"} 1',
      'task_manager_stopped 0',
    ]),
  );
});
