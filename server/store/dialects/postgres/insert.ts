import type { Client } from 'pg';
import type { Columns, Value } from '../../columns';
import type { Session } from '../../session';
import { nameFor } from './send';

const SEPARATOR = '\u001f';

/** Sends a column as one string, or as one value where all rows agree: little to parse. */
export async function insert<Item>(
  sql: Session,
  table: string,
  columns: Columns<Item>,
  items: Item[],
): Promise<void> {
  const values: Value[] = [];
  const selected = Object.values(columns).map(({ type, of }, index) => {
    const cells = items.map(of);
    const first = cells[0]!;
    // The first column is always sent in full: it gives the number of rows.
    if (items.length === 1 || (index > 0 && cells.every((cell) => cell === first))) {
      return `$${values.push(first)}::${type}`;
    }
    const list = `$${values.push(cells.join(SEPARATOR))}`;
    return `string_to_table(${list}, chr(31), '')::${type}`;
  });
  const text = `insert into ${sql.name(table)} (${Object.keys(columns)}) select ${selected}`;
  // Planning is a good part of the time that a single row takes.
  const name = items.length === 1 ? nameFor(sql, text) : undefined;
  await sql.native<Client>().query({ name, text, values });
}
