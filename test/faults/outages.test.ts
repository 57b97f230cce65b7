import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { createDatabase, kind } from '../support/databases.mts';
import { administer, startPgBouncer, startServer } from '../support/servers.mts';
import { eventually } from '../support/use-site.mts';
import { counted, LEASE_MS, numbered, reaches, useCluster } from './use-cluster.mts';

const complaints = async ({ tasks }) =>
  (await tasks.log()).filter(({ message }) => message.includes('[task-manager]'));

test.skipIf(kind === 'sqlite')(
  'a database crash that outlasts the lease costs no job, and repeats none',
  async () => {
    const server = await startServer(kind, { durable: true });
    onTestFinished(() => server.remove());
    const cluster = await useCluster({}, await createDatabase(server));
    const instances = [await cluster.start('a'), await cluster.start('b')];
    const [a] = instances;
    await a.tasks.enqueueMany('app::work', numbered(3000, { ms: 10 }));
    await eventually(() => expect(cluster.traced().length).toBeGreaterThan(300));

    await server.crash();
    // In the driver's words, which depend on the moment of the crash.
    await expect(a.tasks.enqueue('app::work')).rejects.toBeInstanceOf(Error);
    await sleep(LEASE_MS * 1.5);
    await server.start();

    await counted(a, { succeeded: 3000, waiting: 0, running: 0 });
    expect(cluster.traced()).toHaveLength(3000);
    await a.tasks.schedule({ taskClass: 'app::work', schedule: { at: new Date() } });
    await counted(a, { succeeded: 3001 });
    for (const instance of instances) expect((await complaints(instance)).length).toBeLessThan(10);
  },
);

test('jobs that hold every pooled connection are not taken over', async () => {
  const database = await createDatabase();
  const cluster = await useCluster({ queues: { default: { concurrency: 5 } } }, database);
  const pool = kind === 'sqlite' ? undefined : { min: 0, max: 5 };
  const busy = await cluster.start('busy', { database: { ...database, pool } });
  const other = await cluster.start('other', { listen: false });
  const holdsConnectionMs = kind === 'sqlite' ? 1000 : 5000;
  await other.tasks.pause('default');
  await busy.tasks.enqueueMany('app::work', numbered(5, { holdsConnectionMs }));
  await other.tasks.resume('default');
  await eventually(() => expect(cluster.traced()).toHaveLength(5));
  await other.tasks.listen();

  await counted(other, { succeeded: 5 });
  expect(cluster.traced().map(({ by }) => by)).toEqual(Array(5).fill('busy'));
});

test.runIf(kind === 'sqlite')(
  'a locked file neither stalls the process nor floods its log',
  async () => {
    const cluster = await useCluster();
    const worker = await cluster.start('worker');
    await worker.tasks.enqueueMany('app::work', numbered(1000, { ms: 10 }));
    await eventually(() => expect(cluster.traced().length).toBeGreaterThan(50));

    const intruder = new Sqlite(cluster.database.connection.filename);
    onTestFinished(() => intruder.close());
    intruder.exec('begin exclusive');
    await sleep(LEASE_MS * 2);
    // A query that waited for the lock would block the event loop for the driver's five seconds.
    const longestStallMs = await worker.tasks.longestStallMs();
    intruder.exec('commit');

    expect(longestStallMs).toBeLessThan(3000);
    await counted(worker, { succeeded: 1000 });
    expect(cluster.traced()).toHaveLength(1000);
    expect((await complaints(worker)).length).toBeLessThan(10);
  },
);

test('a log line that cannot be written harms neither the job nor the site', async () => {
  const cluster = await useCluster();
  const worker = await cluster.start('worker');
  await worker.tasks.renameTable('task_manager_reports', 'elsewhere');
  const { id } = await worker.tasks.enqueue('app::work', { ms: 1200 });
  await eventually(async () =>
    expect(JSON.stringify(await complaints(worker))).toContain('Could not save the log'),
  );
  await counted(worker, { succeeded: 1 });
  expect(await worker.tasks.getJob(id)).toMatchObject({ attempts: 1 });
});

test.runIf(kind === 'postgres').each(['PgBouncer in transaction mode', 'another schema'])(
  'everything works with %s',
  async (setting) => {
    const database = await createDatabase();
    if (setting === 'another schema') {
      await administer(
        'postgres',
        database.connection.port,
        'create schema "My Site"',
        database.connection.database,
      );
      database.connection.schema = 'My Site';
    } else {
      const bouncer = await startPgBouncer(database.connection.port);
      onTestFinished(() => bouncer.remove());
      database.connection.port = bouncer.port;
    }
    const cluster = await useCluster({ queues: { ordered: { exclusive: true } } }, database);
    const doomed = await cluster.start('doomed');
    const orphan = await doomed.tasks.enqueue('app::work', { hangsOn: 'doomed', checkpoint: 1 });
    await eventually(() => expect(cluster.traced('hanging')).toHaveLength(1));
    const heir = await cluster.start('heir');
    await doomed.end();

    await heir.tasks.schedule({
      key: 'k',
      taskClass: 'app::once',
      schedule: { at: new Date() },
      deleteAfterRun: true,
    });
    await heir.tasks.schedule({
      taskClass: 'app::work',
      triggers: [{ contentType: 'api::note.note', events: ['create'] }],
    });
    await heir.tasks.saveNotes(1);
    await heir.tasks.enqueueMany('app::ordered', numbered(500));
    await heir.tasks.enqueue('app::work', {}, { key: 'k' });

    await reaches(heir, orphan.id, 'succeeded');
    await counted(heir, { succeeded: 504, failed: 0 });
    expect(JSON.stringify(await complaints(heir))).not.toContain('Could not');
  },
);
