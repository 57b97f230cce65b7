import { execFileSync } from 'node:child_process';
import Sqlite from 'better-sqlite3';
import knex from 'knex';
import type { DatabaseSettings } from './databases.mts';
import { program } from './servers.mts';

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

/** The plugin's tables, as SQL. */
export function dump({ client, connection }: DatabaseSettings): string {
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

export async function restore({ client, connection }: DatabaseSettings, statements: string) {
  if (client === 'sqlite') return new Sqlite(String(connection.filename)).exec(statements).close();
  const database = knex({
    client: client === 'postgres' ? 'pg' : 'mysql2',
    connection: { ...connection, multipleStatements: true },
  });
  await database.raw(statements).finally(() => database.destroy());
}
