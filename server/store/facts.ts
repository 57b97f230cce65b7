import type { Session } from './session';
import { FACTS } from './tables';

/** Single values that belong to this installation. */
export type Fact = 'format' | 'installation' | 'controls' | 'restart' | `${string}:${string}`;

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

export async function forget(sql: Session, name: Fact): Promise<void> {
  await sql.table(FACTS).where({ name }).delete();
}

/** A fact as a subquery. */
export function select(sql: Session, name: 'installation' | 'controls' | 'restart'): string {
  return `(select value from ${sql.name(FACTS)} where name = '${name}')`;
}
