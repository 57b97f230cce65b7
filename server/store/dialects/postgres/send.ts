import { hash } from 'node:crypto';
import type { Client, QueryResult } from 'pg';
import type { Value } from '../../columns';
import type { Session } from '../../session';

/** For each connection that goes straight to the server, the statements that it has prepared. */
const preparedOn = new WeakMap<Client, Set<string> | 'pooler'>();
const names = new Map<string, string>();

/** A pooler such as PgBouncer makes up its process id, and loses prepared statements. */
export async function learnIfDirect(sql: Session): Promise<void> {
  const client = sql.native<Client & { processID: number }>();
  if (preparedOn.has(client)) return;
  const [row] = await sendTogether<{ pid: number }>(sql, 'select pg_backend_pid() as pid');
  preparedOn.set(client, row!.pid === client.processID ? new Set() : 'pooler');
}

/** The name under which this connection may prepare the statement, if it may. */
export function nameFor(sql: Session, text: string): string | undefined {
  if (!(preparedOn.get(sql.native()) instanceof Set)) return undefined;
  return names.getOrInsertComputed(text, () => `task_manager_${hash('md5', text)}`);
}

/** Statements sent together are one round trip and one transaction, also through PgBouncer. */
export async function sendTogether<Row>(sql: Session, statements: string): Promise<Row[]> {
  const results = await sql.native<Client>().query(statements);
  return ([results].flat().at(-1) as QueryResult).rows;
}

/** Runs a statement under settings of its own, in one round trip, and plans it only once. */
export async function sendUnder<Row>(
  sql: Session,
  settings: string,
  text: string,
  values: NonNullable<Value>[] = [],
): Promise<Row[]> {
  const client = sql.native<Client>();
  const literals = values.map((value) => client.escapeLiteral(String(value)));
  const name = nameFor(sql, text);
  if (!name) {
    const filled = text.replace(/\$(\d+)::/g, (_, position) => `${literals[position - 1]}::`);
    return sendTogether(sql, settings + filled);
  }
  const prepared = preparedOn.get(client) as Set<string>;
  if (!prepared.has(name)) {
    await sendTogether(sql, `prepare ${name} as ${text}`);
    prepared.add(name);
  }
  return sendTogether(sql, `${settings} execute ${name} ${values.length ? `(${literals})` : ''}`);
}
