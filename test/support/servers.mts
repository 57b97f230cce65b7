import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, globSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import knex from 'knex';
import { freePort } from '../../scripts/free-port.mts';

export type ServerKind = 'postgres' | 'mysql';

export interface Server {
  kind: ServerKind;
  port: number;
  /** Ends it without a shutdown, as a power cut would. */
  crash(): Promise<void>;
  start(): Promise<void>;
  remove(): Promise<void>;
}

export function program(name: string): string {
  const folders = [
    ...process.env.PATH!.split(delimiter),
    '/usr/sbin',
    ...globSync('/usr/lib/postgresql/*/bin'),
  ];
  const found = folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
  if (!found) throw new Error(`${name} is not installed, and this run needs it.`);
  return found;
}

/** The servers refuse to run as root. */
const NOBODY = 65534;
const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};

function makeFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'task-manager-server-'));
  if (user.uid) chownSync(folder, NOBODY, NOBODY);
  return folder;
}

export function connectionTo(kind: ServerKind, port: number, database?: string) {
  return { host: '127.0.0.1', port, user: 'root', password: '', database: database ?? kind };
}

export async function administer(
  kind: ServerKind,
  port: number,
  statement: string,
  database?: string,
) {
  const client = kind === 'postgres' ? 'pg' : 'mysql2';
  const admin = knex({
    client,
    connection: connectionTo(kind, port, database),
    log: { warn() {} },
  });
  try {
    await admin.raw(statement);
  } finally {
    await admin.destroy();
  }
}

async function supervise(
  kind: ServerKind,
  port: number,
  folder: string,
  command: string[],
  crashSignal: NodeJS.Signals,
): Promise<Server> {
  let child: ChildProcess | undefined;
  const server: Server = {
    kind,
    port,
    async start() {
      let output = '';
      const started = spawn(program(command[0]!), command.slice(1), {
        ...user,
        cwd: folder,
        stdio: ['ignore', 'ignore', 'pipe'],
      });
      started.stderr.on('data', (chunk) => (output = (output + chunk).slice(-2000)));
      child = started;
      while (
        !(await administer(kind, port, 'select 1').then(
          () => true,
          () => false,
        ))
      ) {
        if (started.exitCode !== null) throw new Error(`${command[0]} ended: ${output}`);
        await sleep(50);
      }
    },
    async crash() {
      const running = child;
      child = undefined;
      if (running?.kill(crashSignal)) await once(running, 'exit');
    },
    async remove() {
      await server.crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await server.start();
  return server;
}

/** A private server on loopback. Unless `durable` it skips fsync, and still survives `crash`. */
export async function startServer(kind: ServerKind, { durable = false } = {}): Promise<Server> {
  const [folder, port] = [makeFolder(), await freePort()];
  const data = join(folder, 'data');
  const run = (name: string, ...args: string[]) =>
    execFileSync(program(name), args, { ...user, cwd: folder, stdio: 'pipe' });

  if (kind === 'postgres') {
    run(
      'initdb',
      '-D',
      data,
      '-U',
      'root',
      '-A',
      'trust',
      '-E',
      'UTF8',
      '--locale=C.UTF-8',
      '--no-sync',
    );
    const settings = [
      'listen_addresses=127.0.0.1',
      'unix_socket_directories=',
      'max_connections=200',
      `fsync=${durable}`,
    ];
    const command = [
      'postgres',
      '-D',
      data,
      '-p',
      String(port),
      ...settings.flatMap((setting) => ['-c', setting]),
    ];
    return supervise(kind, port, folder, command, 'SIGQUIT');
  }
  run(
    'mariadb-install-db',
    '--no-defaults',
    `--datadir=${data}`,
    '--auth-root-authentication-method=normal',
    '--skip-test-db',
  );
  const settings = [
    `--datadir=${data}`,
    `--socket=${join(folder, 'socket')}`,
    `--port=${port}`,
    '--bind-address=127.0.0.1',
    '--character-set-server=utf8mb4',
    `--innodb-flush-log-at-trx-commit=${durable ? 1 : 2}`,
  ];
  return supervise(kind, port, folder, ['mariadbd', '--no-defaults', ...settings], 'SIGKILL');
}

/** PgBouncer in transaction mode, in front of a PostgreSQL server. */
export async function startPgBouncer(postgresPort: number): Promise<Server> {
  const [folder, port] = [makeFolder(), await freePort()];
  const settings = `
[databases]
* = host=127.0.0.1 port=${postgresPort} user=root
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 4
`;
  writeFileSync(join(folder, 'pgbouncer.ini'), settings);
  return supervise('postgres', port, folder, ['pgbouncer', 'pgbouncer.ini'], 'SIGTERM');
}
