// Fills a database of each kind with this version, and dumps the plugin's tables for formats.test.ts.
// Run it once for a new storage format: `node test/storage/freeze.mts <format>`.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { createDatabase, type DatabaseSettings } from '../support/databases.mts';
import { Cluster } from '../support/instances.mts';
import { program, startServer } from '../support/servers.mts';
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

function dumpSqlite(filename: string): string {
  const file = new Sqlite(filename);
  const all = (text: string) => file.prepare(text).all() as Record<string, string>[];
  const ours = `tbl_name in (select name from pragma_table_list where name like 'task_manager_%' and type <> 'shadow')`;
  const objects = all(
    `select type, name, sql from sqlite_master where sql is not null and ${ours}`,
  );
  const inserts = objects
    .filter(({ type }) => type === 'table')
    .flatMap(({ name }) => {
      const columns = all(`select name from pragma_table_info('${name}')`);
      const values = columns.map((column) => `quote("${column.name}")`).join(` || ',' || `);
      return all(`select 'insert into ${name} values (' || ${values} || ')' as sql from ${name}`);
    });
  return [...objects, ...inserts].map(({ sql }) => `${sql};\n`).join('');
}

function dump({ client, connection }: DatabaseSettings): string {
  if (client === 'sqlite') return dumpSqlite(String(connection.filename));
  const [port, name] = [String(connection.port), String(connection.database)];
  const run = (tool: string, ...args: string[]) =>
    execFileSync(program(tool), ['-h127.0.0.1', `--port=${port}`, ...args], { encoding: 'utf8' });
  if (client === 'postgres') {
    const text = run(
      'pg_dump',
      '-Uroot',
      '--inserts',
      '--no-owner',
      '--table=task_manager_*',
      name,
    );
    return text.replaceAll(/^(--|\\|SET |SELECT pg_catalog.set_config).*\n|^\n/gm, '');
  }
  const tables = run('mariadb', '-Nse', `show tables like 'task_manager_%'`, name).trim();
  const text = run('mariadb-dump', '--compact', name, ...tables.split('\n'));
  return text.replaceAll(/^\/\*.*\n/gm, '');
}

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
