import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  createDatabase,
  type DatabaseKind,
  type DatabaseSettings,
} from '../../test/support/databases.mts';
import {
  administer,
  program,
  type Server,
  type ServerKind,
  startServer,
} from '../../test/support/servers.mts';
import { startRedis } from './redis-server.mts';

export type Store = DatabaseKind | 'redis' | 'durable-redis';

export const SERVER_PROGRAMS: Partial<Record<Store, string>> = {
  postgres: 'postgres',
  mysql: 'mariadbd',
  redis: 'redis-server',
  'durable-redis': 'redis-server',
};

/** The program that this store needs and this machine lacks. */
export function missingProgram(store: Store): string | undefined {
  const name = SERVER_PROGRAMS[store];
  try {
    if (name) program(name);
    return undefined;
  } catch {
    return name;
  }
}

export interface Loan extends AsyncDisposable {
  /** Of Redis, it has only the `connection`. */
  database: DatabaseSettings;
  /** For any file that the trial writes. */
  folder: string;
}

/** Lends empty databases. A server starts when it is first needed. */
export class Supply {
  readonly #servers = new Map<ServerKind, Promise<Server>>();

  async lend(store: Store): Promise<Loan> {
    await using cleanUp = new AsyncDisposableStack();
    const folder = mkdtempSync(join(tmpdir(), 'task-manager-bench-'));
    cleanUp.defer(() => rmSync(folder, { recursive: true, force: true }));
    // Where `createDatabase` puts a SQLite file, here and in the trial's process.
    process.env.TEST_FOLDER = folder;

    let database: DatabaseSettings;
    if (store === 'sqlite') database = await createDatabase({ kind: store });
    else if (store === 'postgres' || store === 'mysql') {
      const { port } = await this.#servers.getOrInsertComputed(store, () =>
        startServer(store, { durable: true }),
      );
      database = await createDatabase({ kind: store, port });
      // Or the server would vacuum and flush it during the next contestant's turn.
      const drop = `drop database ${database.connection.database} ${store === 'postgres' ? 'with (force)' : ''}`;
      cleanUp.defer(() => administer(store, port, drop));
    } else {
      const { port, remove } = await startRedis(folder, store === 'durable-redis');
      cleanUp.defer(remove);
      database = { client: 'redis' as never, connection: { host: '127.0.0.1', port } };
    }
    const held = cleanUp.move();
    return { database, folder, [Symbol.asyncDispose]: () => held.disposeAsync() };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.allSettled(this.#servers.values().map(async (server) => (await server).remove()));
  }
}
