import type { Session } from './session';
import { FACTS } from './tables';

/** Single values that belong to this installation. */
export type Fact = 'format' | 'installation' | 'controls' | `${string}:${string}`;

export async function get(sql: Session, name: Fact): Promise<string | undefined> {
  return (await sql.table(FACTS).where({ name }).first('value'))?.value;
}

export async function lock(sql: Session, name: Fact): Promise<string | undefined> {
  const fact = sql.table(FACTS).where({ name }).select('value');
  return (await sql.dialect.lockRows(fact, 'wait'))[0]?.value;
}

export async function set(sql: Session, name: Fact, value: string): Promise<void> {
  await sql.table(FACTS).insert({ name, value }).onConflict('name').merge();
}

/** Throws if the fact exists, so that it can guard work that must be done only once. */
export async function add(sql: Session, name: Fact, value: string): Promise<void> {
  await sql.table(FACTS).insert({ name, value });
}

export async function list(sql: Session, area: string): Promise<Map<Fact, string>> {
  // ";" follows ":", and names compare byte by byte.
  const ofArea = sql.table(FACTS).where('name', '>', `${area}:`).where('name', '<', `${area};`);
  const rows: { name: Fact; value: string }[] = await ofArea;
  return new Map(rows.map(({ name, value }) => [name, value]));
}

export async function forget(sql: Session, name: Fact): Promise<void> {
  await sql.table(FACTS).where({ name }).delete();
}

/** A fact as a subquery. */
export function select(sql: Session, name: 'installation' | 'controls'): string {
  return `(select value from ${sql.name(FACTS)} where name = '${name}')`;
}
