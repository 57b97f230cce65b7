import type { Database } from '../database';
import * as facts from '../facts';
import type { Session } from '../session';
import { FACTS } from '../tables';
import { createTables } from './001-create-tables';
import { createMaintenanceTables } from './002-create-maintenance-tables';

/** In order. Each must be safe to repeat: on MySQL a crash can leave one half done. */
const MIGRATIONS: ((sql: Session) => Promise<void>)[] = [createTables, createMaintenanceTables];

async function storedFormat(sql: Session): Promise<number> {
  if (!(await sql.schema.hasTable(FACTS))) return 0;
  return Number((await facts.get(sql, 'format')) ?? 0);
}

export async function migrate(database: Database): Promise<void> {
  await database.run(async (sql) => {
    if ((await storedFormat(sql)) >= MIGRATIONS.length) return;
    await sql.dialect.migrating(sql, async () => {
      for (let format = await storedFormat(sql); format < MIGRATIONS.length; format++) {
        await MIGRATIONS[format]!(sql);
        await facts.set(sql, 'format', String(format + 1));
      }
    });
  });
}
