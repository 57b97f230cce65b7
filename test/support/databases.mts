import { randomBytes } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { administer, connectionTo, type ServerKind } from './servers.mts';

export type DatabaseKind = 'sqlite' | ServerKind;

/** Strapi's `connection` setting. */
export interface DatabaseSettings {
  client: DatabaseKind;
  connection: Record<string, unknown>;
  [more: string]: unknown;
}

const KINDS: Record<string, DatabaseKind> = {
  sqlite: 'sqlite',
  postgres: 'postgres',
  mariadb: 'mysql',
  mysql: 'mysql',
};

export function kindNamed(name: string): DatabaseKind {
  const kind = KINDS[name];
  if (!kind) throw new Error(`Unknown database "${name}": use sqlite, postgres or mariadb.`);
  return kind;
}

/** The database that this run was asked to test. */
export const kind = kindNamed(process.env.TEST_DATABASE ?? 'sqlite');

/** An empty database: on the given server, or else wherever this run keeps them. */
export async function createDatabase(
  on: { kind: DatabaseKind; port?: number } = {
    kind,
    port: Number(process.env.TEST_DATABASE_PORT),
  },
): Promise<DatabaseSettings> {
  const name = `test_${randomBytes(6).toString('hex')}`;
  if (on.kind === 'sqlite') {
    const filename = join(process.env.TEST_FOLDER ?? tmpdir(), `${name}.db`);
    return { client: 'sqlite', connection: { filename }, useNullAsDefault: true };
  }
  await administer(on.kind, on.port!, `create database ${name}`);
  return {
    client: on.kind,
    connection: connectionTo(on.kind, on.port!, name),
    pool: { min: 0, max: 10 },
  };
}
