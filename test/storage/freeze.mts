// Fills a database of each kind with this version, and dumps the plugin's tables for formats.test.ts.
// Run it once for a new storage format: `node test/storage/freeze.mts <format>`.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createDatabase, type DatabaseSettings } from '../support/databases.mts';
import { dump } from '../support/dumps.mts';
import { Cluster } from '../support/instances.mts';
import { startServer } from '../support/servers.mts';
import { compileSite } from '../support/site.mts';

const FAR_OFF = '2200-01-01T00:00:00Z';

/** Gives all that the service then showed, which a later version must show too. */
async function fill(database: DatabaseSettings) {
  const cluster = await Cluster.create({ leaseMs: 2000 }, database);
  const { tasks } = await cluster.start('frozen');
  const secret = { token: 'hunter2', text: 'Grüße 😀' };
  const declared = await tasks.schedule({
    key: 'declared',
    taskClass: 'app::secretive',
    params: secret,
    schedule: { cron: '0 7 * * mon' },
    timeZone: 'Europe/Berlin',
    startAt: FAR_OFF,
    missed: 'all',
    site: 'shop',
  });
  const triggered = await tasks.createTask({
    name: 'On new notes',
    taskClass: 'app::work',
    triggers: [
      {
        contentType: 'api::note.note',
        events: ['create'],
        filters: { text: { $eq: 'New' } },
        debounceMs: 10,
      },
    ],
  });
  await tasks.pause('paused');
  const jobs = {
    succeeded: await tasks.execute(declared.documentId),
    failed: await tasks.enqueue('app::once', { fails: true }),
    cancelled: await tasks.enqueue('app::work', {}, { runAt: FAR_OFF }),
    keyed: await tasks.enqueue('app::work', { n: 1 }, { runAt: FAR_OFF, key: 'key', priority: 5 }),
    paused: await tasks.enqueue('app::secretive', secret, { queue: 'paused' }),
    claimed: await tasks.enqueue('app::work', { hangsOn: 'frozen', checkpoint: { page: 3 } }),
    claimedOnce: await tasks.enqueue('app::once', { hangsOn: 'frozen' }),
  };
  await tasks.cancel(jobs.cancelled.id);
  await sleep(1500);

  const shown = {
    tasks: [await tasks.findTask(declared.documentId), await tasks.findTask(triggered.documentId)],
    jobs: {} as Record<string, unknown>,
    counts: await tasks.counts(),
  };
  for (const [name, { id }] of Object.entries(jobs)) shown.jobs[name] = await tasks.getJob(id);
  await cluster.close();
  return shown;
}

// As in the tests, which would else take the dump for a copy of another site.
process.env.NODE_ENV = 'test';
const folder = join(import.meta.dirname, `format-${Number(process.argv[2])}`);
mkdirSync(folder);
compileSite();
for (const kind of ['sqlite', 'postgres', 'mysql'] as const) {
  const server = kind === 'sqlite' ? undefined : await startServer(kind);
  try {
    const database = await createDatabase(server ?? { kind });
    writeFileSync(join(folder, `${kind}.json`), JSON.stringify(await fill(database), null, 2));
    writeFileSync(join(folder, `${kind}.sql`), dump(database));
  } finally {
    await server?.remove();
  }
}
