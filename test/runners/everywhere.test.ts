import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Cluster } from '../support/instances.mts';
import { eventually, useSite } from '../support/use-site.mts';

const config = { intervalMs: 100, shutdownMs: 50 };
const site = useSite({ config });

async function startOther() {
  const cluster = await Cluster.create(config, site.database);
  onTestFinished(() => cluster.close());
  return { cluster, other: await cluster.start('other') };
}

test('a stop holds an instance that boots later, and Start and Restart cross between instances', async () => {
  await site.tasks.stopEverywhere();
  const { cluster, other } = await startOther();
  const { id } = await other.tasks.enqueue('app::work');
  await other.tasks.schedule({ taskClass: 'app::once', schedule: { at: new Date() } });
  await sleep(400);
  expect(cluster.traced()).toEqual([]);
  expect(await other.tasks.runnerStatus()).toEqual({
    runner: 'timer',
    running: false,
    stopped: true,
  });

  await site.tasks.startEverywhere();
  await site.reaches(id, 'succeeded');
  await site.counted('app::once', { succeeded: 1 });

  // This instance's timer is stuck, and so cannot learn of the restart from its own check.
  const stuck = Promise.withResolvers();
  const remove = site.tasks.beforeCheck(() => (stuck.resolve(), new Promise(() => {})));
  await stuck.promise;
  remove();
  const checked = Promise.withResolvers();
  onTestFinished(site.tasks.beforeCheck(checked.resolve));
  await other.tasks.restartEverywhere();
  await checked.promise;

  await other.tasks.stopEverywhere();
  const workers = () => other.tasks.query('task_manager_workers');
  await eventually(async () => expect(await workers()).toEqual([]));
  await other.tasks.startEverywhere();
  await eventually(async () => expect(await workers()).toHaveLength(2));
});

test('a stop lets a running job take its time, and Execute still works', async () => {
  const [started, gate] = [Promise.withResolvers(), Promise.withResolvers()];
  const slow = site.define({ maxAttempts: 1, run: () => (started.resolve(), gate.promise) });
  const { id } = await site.tasks.enqueue(slow);
  // A job that is only claimed counts as running too, and a stop gives that back.
  await started.promise;
  const task = await site.tasks.schedule({ taskClass: site.define({ run() {} }) });

  await site.tasks.stopEverywhere();
  await site.reaches((await site.tasks.execute(task.documentId)).id, 'succeeded');
  await sleep(config.shutdownMs * 4);
  gate.resolve();
  await site.reaches(id, 'succeeded');

  await site.tasks.restartEverywhere();
  expect(await site.tasks.runnerStatus()).toMatchObject({ running: true, stopped: false });
});
