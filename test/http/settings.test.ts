import { expect, test } from 'vitest';
import { counted, numbered, useCluster } from '../faults/use-cluster.mts';
import { eventually } from '../support/use-site.mts';

test('a setting changed on one instance is applied by another, without a restart', async () => {
  const cluster = await useCluster();
  const [idle, working] = [await cluster.start('idle'), await cluster.start('working')];
  await idle.tasks.stop();
  await working.tasks.enqueueMany('app::work', numbered(5));
  await counted(working, { succeeded: 5 });

  await idle.tasks.changeSettings({ maxSuccesses: 2, intervalMs: 100 });
  await eventually(async () => expect((await working.tasks.listJobs()).total).toBe(2));
  expect((await working.tasks.getSettings()).overrides).toMatchObject({ intervalMs: 100 });
});
