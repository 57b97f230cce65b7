import type { Database } from '../database';
import * as facts from '../facts';
import type { Session } from '../session';
import { FACTS } from '../tables';
import { createMaintenanceTables } from './format-1/maintenance-tables';
import { createQueueTables } from './format-1/queue-tables';

/**
 * The steps to each format, in order. A released one never changes, and has a dump in
 * test/storage. Each step must be safe to repeat: on MySQL a crash can leave one half done.
 */
const MIGRATIONS: ((sql: Session) => Promise<void>)[][] = [
  [createQueueTables, createMaintenanceTables],
];

async function storedFormat(sql: Session): Promise<number> {
  if (!(await sql.schema.hasTable(FACTS))) return 0;
  return Number((await facts.get(sql, 'format')) ?? 0);
}

export async function migrate(database: Database): Promise<void> {
  await database.run(async (sql) => {
    if ((await storedFormat(sql)) >= MIGRATIONS.length) return;
    await sql.dialect.migrating(sql, async () => {
      for (let format = await storedFormat(sql); format < MIGRATIONS.length; format++) {
        for (const step of MIGRATIONS[format]!) await step(sql);
        await facts.set(sql, 'format', String(format + 1));
      }
    });
  });
}
