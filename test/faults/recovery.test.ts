import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { kind } from '../support/databases.mts';
import { eventually } from '../support/use-site.mts';
import { counted, LEASE_MS, numbered, reaches, useCluster } from './use-cluster.mts';

test('a killed worker’s jobs run again, from their checkpoint, except one that must not', async () => {
  const cluster = await useCluster();
  const doomed = await cluster.start('doomed');
  const resumable = await doomed.tasks.enqueue('app::work', {
    hangsOn: 'doomed',
    checkpoint: 'page 7',
  });
  const once = await doomed.tasks.enqueue('app::once', { hangsOn: 'doomed' });
  await eventually(() => expect(cluster.traced('hanging')).toHaveLength(2));
  const heir = await cluster.start('heir');
  await doomed.end('SIGKILL');
  const killedAt = Date.now();

  expect(await reaches(heir, resumable.id, 'succeeded')).toMatchObject({
    attempts: 1,
    result: { resumedFrom: 'page 7', by: 'heir' },
  });
  expect(cluster.traced().at(-1).at - killedAt).toBeLessThan(LEASE_MS + 4000);
  expect((await reaches(heir, once.id, 'failed')).error.message).toMatch(/^Interrupted/);
  expect(cluster.traced().filter(({ id }) => id === once.id)).toHaveLength(1);
});

test('a job that kills its process fails alone, and those claimed with it lose no attempt', async () => {
  const cluster = await useCluster({ leaseMs: 1000 });
  const observer = await cluster.start('observer', { listen: false });
  await observer.tasks.enqueueMany('app::work', numbered(300));
  const innocent = await observer.tasks.enqueueMany('app::work', numbered(5, { ms: 200 }));
  const poison = await observer.tasks.enqueue('app::work', { kills: true });
  const behind = await observer.tasks.enqueueMany('app::work', numbered(50));

  let lives = 0;
  for (
    let worker;
    (await observer.tasks.counts()).succeeded + (await observer.tasks.counts()).failed < 356;
    await sleep(50)
  ) {
    if (worker?.isAlive()) continue;
    expect(++lives).toBeLessThan(8);
    worker = await cluster.start('worker').catch(() => undefined);
  }

  expect(await observer.tasks.counts()).toMatchObject({ succeeded: 355, failed: 1 });
  expect((await observer.tasks.getJob(poison.id)).error.message).toContain('died 4 times');
  for (const { id } of [...innocent, ...behind])
    expect((await observer.tasks.getJob(id)).attempts).toBe(1);
}, 90_000);

test('kills in mid-drain lose nothing, and never start a one-attempt job twice', async () => {
  const cluster = await useCluster({ leaseMs: 1000 });
  const observer = await cluster.start('observer', { listen: false });
  await observer.tasks.enqueueMany('app::work', numbered(3000, { ms: 2 }), { queue: 'other' });
  const onlyOnce = await observer.tasks.enqueueMany('app::once', numbered(1000, { ms: 2 }));
  for (const started of [500, 1500]) {
    const worker = await cluster.start('worker');
    await eventually(() => expect(cluster.traced().length).toBeGreaterThan(started));
    await worker.end('SIGKILL');
  }
  await cluster.start('worker');
  await counted(observer, { waiting: 0, running: 0 });

  expect(await observer.tasks.counts({ taskClass: 'app::work' })).toMatchObject({
    succeeded: 3000,
    failed: 0,
  });
  const { succeeded, failed } = await observer.tasks.counts({ taskClass: 'app::once' });
  expect(succeeded + failed).toBe(1000);
  const starts = Map.groupBy(cluster.traced(), ({ id }) => id);
  expect(onlyOnce.filter(({ id }) => starts.get(id)?.length > 1)).toEqual([]);
  expect((await observer.tasks.listJobs()).total).toBe(4000);
});

// A frozen process can hold SQLite's one write lock, and nothing can take that away.
test.skipIf(kind === 'sqlite')(
  'a frozen worker that wakes stops its handlers, records nothing and works on',
  async () => {
    const cluster = await useCluster();
    const frozen = await cluster.start('frozen');
    const { id } = await frozen.tasks.enqueue('app::work', { hangsOn: 'frozen' });
    await eventually(() => expect(cluster.traced('hanging')).toHaveLength(1));
    const heir = await cluster.start('heir');
    frozen.child.kill('SIGSTOP');
    await reaches(heir, id, 'succeeded');

    frozen.child.kill('SIGCONT');
    await eventually(() => expect(cluster.traced('aborted')).toHaveLength(1));
    await heir.end('SIGTERM');
    expect(
      (await reaches(frozen, (await frozen.tasks.enqueue('app::work')).id, 'succeeded')).result.by,
    ).toBe('frozen');
    expect(await frozen.tasks.getJob(id)).toMatchObject({ attempts: 1, result: { by: 'heir' } });
    expect(await frozen.tasks.counts()).toMatchObject({ succeeded: 2, waiting: 0, running: 0 });
  },
);

test.skipIf(kind === 'sqlite')(
  'a worker that freezes inside a transaction cannot keep its locks',
  async () => {
    const cluster = await useCluster();
    const frozen = await cluster.start('frozen');
    const heir = await cluster.start('heir', { listen: false });
    await frozen.tasks.freezeAt('for update');
    // Its next claim, or the write that settles it, locks rows and is never finished.
    const { id } = await heir.tasks.enqueue('app::work');
    await eventually(() => expect(cluster.traced('freezing')).toHaveLength(1));
    await heir.tasks.listen();
    expect((await reaches(heir, id, 'succeeded')).result.by).toBe('heir');

    frozen.child.kill('SIGCONT');
    await heir.end('SIGTERM');
    await reaches(frozen, (await frozen.tasks.enqueue('app::work')).id, 'succeeded');
    expect(await frozen.tasks.counts()).toMatchObject({ succeeded: 2, waiting: 0, running: 0 });
  },
);

test('SIGTERM lets quick jobs finish, then signals and releases the rest', async () => {
  const cluster = await useCluster({
    shutdownMs: 1500,
    leaseMs: 60_000,
    queues: { default: { concurrency: 2 } },
  });
  const leaving = await cluster.start('leaving');
  const params = [{ hangsOn: 'leaving' }, { ms: 800 }, {}];
  const [endless, quick, unstarted] = await leaving.tasks.enqueueMany('app::work', params);
  await eventually(() => expect(cluster.traced()).toHaveLength(2));
  await leaving.end('SIGTERM');
  expect(cluster.traced()).toHaveLength(2);
  expect(cluster.traced('aborted')).toMatchObject([endless]);

  const next = await cluster.start('next', { listen: false });
  expect(await next.tasks.getJob(quick.id)).toMatchObject({ state: 'succeeded' });
  for (const { id } of [endless, unstarted])
    expect(await next.tasks.getJob(id)).toMatchObject({ state: 'waiting', attempts: 0 });
  expect(await next.tasks.query('task_manager_workers')).toEqual([]);
});

test('a reload in development does not wait for a long job', async () => {
  const cluster = await useCluster({ shutdownMs: 120_000 });
  const developing = await cluster.start('developing', { autoReload: true });
  await developing.tasks.enqueue('app::work', { hangsOn: 'developing' });
  await eventually(() => expect(cluster.traced('hanging')).toHaveLength(1));
  await developing.end('SIGTERM');
  expect(cluster.traced('aborted')).toHaveLength(1);
});
