import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createDatabase } from '../support/databases.mts';
import { dump, restore } from '../support/dumps.mts';
import { runStrapiCommand } from '../support/strapi-command.mts';
import { counted, reaches, useCluster } from './use-cluster.mts';

const inAnHour = () => new Date(Date.now() + 3_600_000);

test('tasks, records and waiting jobs survive a boot with the plugin disabled', async () => {
  const cluster = await useCluster();
  const before = await cluster.start('before');
  const task = await before.tasks.schedule({
    key: 'k',
    taskClass: 'app::work',
    schedule: { at: inAnHour() },
  });
  const record = await reaches(before, (await before.tasks.enqueue('app::work')).id, 'succeeded');
  const waiting = await before.tasks.enqueue('app::work', {}, { runAt: inAnHour() });
  await before.end('SIGTERM');
  await (await cluster.start('disabled', { enabled: false })).end('SIGTERM');

  const after = await cluster.start('after');
  expect(await after.tasks.getTask('k')).toEqual(task);
  expect(await after.tasks.getJob(record.id)).toEqual(record);
  expect(await after.tasks.getJob(waiting.id)).toMatchObject({ state: 'waiting' });
});

test('instances that migrate at the same moment all start, as one installation', async () => {
  const cluster = await useCluster();
  // Strapi's own first boot cannot be shared, so only our tables are made anew.
  const first = await cluster.start('first', { listen: false });
  await first.tasks.dropOwnTables();
  await first.end();

  const migrateAt = Date.now() + 8000;
  const instances = await Promise.all(
    ['a', 'b', 'c'].map((name) => cluster.start(name, { migrateAt })),
  );
  for (const { tasks } of instances)
    await tasks.schedule({ taskClass: 'app::work', schedule: { at: new Date() } });
  await counted(instances[0], { succeeded: 3 });
  expect(await instances[0].tasks.countHeldTasks()).toBe(0);
});

test('an import brings tasks whole and held, and no waiting job', async () => {
  const production = await useCluster();
  const source = await production.start('source');
  const declaration = {
    key: 'declared',
    taskClass: 'app::work',
    schedule: { cron: '0 7 * * mon' },
  };
  await source.tasks.schedule(declaration);
  const record = await reaches(
    source,
    (await source.tasks.enqueue('app::work', { text: '😀\0' })).id,
    'succeeded',
  );
  await source.tasks.stop();
  const newsletter = await source.tasks.createTask({
    name: 'Newsletter 😀',
    description: 'To all subscribers',
    taskClass: 'app::secretive',
    params: { token: 'hunter2', nested: { list: [1, '2'] } },
    schedule: { at: new Date() },
    triggers: [{ contentType: 'api::note.note', events: ['create'] }],
    timeZone: 'Europe/Berlin',
    endAt: inAnHour(),
    overlap: 'wait',
  });
  const publishing = await source.tasks.createTask({
    taskClass: 'core::publish',
    params: { contentType: 'api::article.article', documentId: 'x' },
    schedule: { at: inAnHour() },
  });
  await source.tasks.enqueue('app::work');
  await source.end('SIGTERM');

  const file = join(process.env.TEST_FOLDER, `export-${crypto.randomUUID()}`);
  const staging = await useCluster({}, await createDatabase());
  await runStrapiCommand(['export', '--no-encrypt', '--no-compress', '--file', file], {
    database: production.database,
  });
  await runStrapiCommand(['import', '--force', '--file', `${file}.tar`], {
    database: staging.database,
  });

  const copy = await staging.start('copy');
  expect(await copy.tasks.findTask(newsletter.documentId)).toEqual({
    ...newsletter,
    imported: true,
    held: true,
  });
  expect(await copy.tasks.findTask(publishing.documentId)).toEqual({
    ...publishing,
    imported: true,
  });
  expect(await copy.tasks.schedule(declaration)).toMatchObject({ held: false });
  expect(await copy.tasks.countHeldTasks()).toBe(1);

  await copy.tasks.saveNotes(1);
  await sleep(500);
  await expect(copy.tasks.execute(newsletter.documentId)).rejects.toThrow('release it first');
  expect((await copy.tasks.listJobs()).results).toEqual([record]);
  expect(JSON.stringify(await copy.tasks.log())).toContain('came from another installation');

  expect(await copy.tasks.releaseHeldTasks()).toBe(1);
  await counted(copy, { succeeded: 1 });
  expect((await copy.tasks.listJobs({ taskId: newsletter.documentId })).results[0].result).toBe(
    true,
  );
}, 120_000);

test("a dump is held on another site, and runs on in the site's own restore", async () => {
  const production = await useCluster();
  const source = await production.start('source');
  const declaration = { key: 'k', taskClass: 'app::work', params: { hangsOn: 'source' } };
  const { documentId } = await source.tasks.schedule(declaration);
  const caught = await source.tasks.execute(documentId);
  const claimed = await source.tasks.enqueue('app::work', { hangsOn: 'source' });
  await counted(source, { running: 2 });
  await source.tasks.stop();
  const waiting = await source.tasks.enqueue('app::work', {}, { key: 'key' });
  await source.tasks.createTask({ taskClass: 'app::work', schedule: { at: new Date() } });
  await source.end();
  const statements = dump(production.database);

  async function restored(...secrets) {
    const cluster = await useCluster();
    await (await cluster.start('plain', { enabled: false })).end('SIGTERM');
    await restore(cluster.database, statements);
    let site;
    for (const authSecret of secrets) {
      await site?.end('SIGTERM');
      site = await cluster.start('restored', { authSecret });
    }
    return site;
  }
  const [staging, ...own] = await Promise.all([
    restored('staging'),
    restored(undefined),
    restored('a command from another shell', undefined),
    production.start('rotated', { authSecret: 'rotated' }),
  ]);
  for (const site of own) await counted(site, { succeeded: 4 });

  const { tasks } = staging;
  expect(await tasks.listHeldQueues()).toEqual(['held:default']);
  expect(JSON.stringify(await tasks.log())).toContain('came from another installation');
  await expect(tasks.resume('held:default')).rejects.toThrow('release them');

  // Its own work goes on: under a held job's key, and of a task whose run the dump caught.
  await tasks.schedule(declaration);
  const fresh = [
    await tasks.enqueue('app::work', {}, { key: 'key' }),
    await tasks.execute(documentId),
  ];
  for (const { id } of fresh) await reaches(staging, id, 'succeeded');
  await reaches(staging, caught.id, 'cancelled');
  expect(await tasks.counts()).toMatchObject({ waiting: 2, running: 0, succeeded: 2 });

  await tasks.cancel(waiting.id);
  expect(await tasks.releaseHeldTasks()).toBe(1);
  await tasks.retry(waiting.id);
  await counted(staging, { succeeded: 5 });
  for (const { id } of [claimed, waiting]) expect((await tasks.getJob(id)).queue).toBe('default');
}, 120_000);
