import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { eventually } from '../support/use-site.mts';
import { counted, numbered, reaches, useCluster } from './use-cluster.mts';

test('each occurrence makes one job, on instances with other zones and clocks 20 s apart', async () => {
  const cluster = await useCluster();
  const declaration = {
    key: 'tick',
    taskClass: 'app::work',
    schedule: { cron: '* * * * * *' },
    overlap: 'allow',
    missed: 'all',
  };
  const a = await cluster.start('a', { timeZone: 'Asia/Tokyo' });
  const task = await a.tasks.schedule(declaration);
  const slow = await a.tasks.enqueue('app::work', { ms: 7000 });
  await reaches(a, slow.id, 'running');

  const others = await Promise.all([
    cluster.start('b', { clockAheadMs: 20_000, timeZone: 'America/Lima' }),
    cluster.start('c', { clockAheadMs: -20_000 }),
  ]);
  for (const other of others)
    expect((await other.tasks.schedule(declaration)).documentId).toBe(task.documentId);
  await reaches(a, slow.id, 'succeeded');
  await others[0].tasks.updateTask(task.documentId, { enabled: false });
  await counted(a, { waiting: 0, running: 0 });

  const runs = cluster.traced().filter(({ slot }) => slot);
  expect(runs.length).toBeGreaterThan(4);
  expect(runs.map(({ slot }) => slot).sort()).toEqual(
    runs.map((_, n) => +task.nextRunAt + n * 1000),
  );
  for (const { at, slot } of runs) expect(at).toBeGreaterThan(slot - 25);
  expect(cluster.traced().filter(({ id }) => id === slow.id)).toHaveLength(1);

  await sleep(1500);
  expect(cluster.traced()).toHaveLength(runs.length + 1);
});

test('a change made on one instance holds on the other', async () => {
  const cluster = await useCluster();
  const worker = await cluster.start('worker');
  const other = await cluster.start('other', { listen: false, moreClasses: ['app::new'] });

  const once = { key: 'once', taskClass: 'app::work' };
  await worker.tasks.schedule({ ...once, schedule: { at: new Date(Date.now() + 1500) } });
  await other.tasks.schedule({ ...once, schedule: { at: new Date(Date.now() + 3_600_000) } });
  await other.tasks.pause('default');
  const { id } = await worker.tasks.enqueue('app::work', { hangsOn: 'worker' });
  await sleep(2000);
  expect(await worker.tasks.counts()).toMatchObject({ waiting: 1, running: 0, succeeded: 0 });

  await other.tasks.resume('default');
  await eventually(() => expect(cluster.traced('hanging')).toHaveLength(1));
  await other.tasks.cancel(id);
  await reaches(other, id, 'cancelled');
  expect(cluster.traced('aborted')).toHaveLength(1);

  await worker.tasks.schedule({
    taskClass: 'app::work',
    triggers: [{ contentType: 'api::note.note', events: ['create'] }],
  });
  await sleep(250);
  await other.tasks.saveNotes(1);
  await counted(other, { succeeded: 1 });

  await other.tasks.restartEverywhere();
  await eventually(async () =>
    expect(JSON.stringify(await worker.tasks.log())).toContain('timer was restarted'),
  );
});

test('a job waits for an instance that has its class, and says so', async () => {
  const cluster = await useCluster();
  const old = await cluster.start('old');
  const fresh = await cluster.start('fresh', { listen: false, moreClasses: ['app::new'] });
  const { id } = await fresh.tasks.enqueue('app::new', {}, { priority: 5 });
  await fresh.tasks.schedule({ taskClass: 'app::new', schedule: { at: new Date() } });
  await reaches(old, (await old.tasks.enqueue('app::work')).id, 'succeeded');
  await counted(old, { waiting: 2 });
  expect(await old.tasks.getJob(id)).toMatchObject({ state: 'waiting', waitsFor: 'class' });

  await fresh.tasks.listen();
  await counted(old, { succeeded: 3, failed: 0 });
});

test('workers share a backlog while others enqueue and editors save, and nothing fails', async () => {
  const cluster = await useCluster({ leaseMs: 10_000 });
  const a = await cluster.start('a');
  const [b, editor] = await Promise.all([
    cluster.start('b'),
    cluster.start('editor', { listen: false }),
  ]);
  const enqueue = async ({ tasks }) => {
    for (let round = 0; round < 20; round++) {
      await tasks.enqueueMany('app::work', numbered(200, { ms: 1 }));
      await Promise.all(
        numbered(5).map(({ n }) => tasks.enqueue('app::work', {}, { key: `k${n}` })),
      );
    }
  };
  await Promise.all([enqueue(a), enqueue(b), editor.tasks.saveNotes(150)]);
  await counted(a, { waiting: 0, running: 0 });

  const starts = cluster.traced();
  expect(starts.filter(({ n }) => n !== undefined)).toHaveLength(8000);
  expect(new Set(starts.map(({ id }) => id)).size).toBe(starts.length);
  expect(new Set(starts.map(({ by }) => by))).toEqual(new Set(['a', 'b']));
  expect(await a.tasks.counts()).toMatchObject({ succeeded: starts.length, failed: 0 });
  for (const { tasks } of [a, b])
    expect(JSON.stringify(await tasks.log())).not.toContain('Could not');
});

test('an exclusive queue keeps its order, and a rate its limit, across instances', async () => {
  const queues = {
    ordered: { exclusive: true, concurrency: 1 },
    default: { rate: { max: 4, perMs: 400 } },
  };
  const cluster = await useCluster({ queues, leaseMs: 10_000 });
  const instances = [await cluster.start('a'), await cluster.start('b')];
  for (let n = 0; n < 120; n++)
    await instances[n % 2].tasks.enqueue('app::ordered', { n, ms: n % 7 ? 0 : 20 });
  for (let n = 0; n < 16; n++) await instances[n % 2].tasks.enqueue('app::work');
  await counted(instances[0], { succeeded: 136 });

  const { ordered, limited } = Object.groupBy(cluster.traced(), ({ n }) =>
    n === undefined ? 'limited' : 'ordered',
  );
  expect(ordered.map(({ n }) => n)).toEqual([...Array(120).keys()]);
  for (let n = 4; n < 16; n++)
    expect(limited[n].at - limited[n - 4].at).toBeGreaterThanOrEqual(400);
});
