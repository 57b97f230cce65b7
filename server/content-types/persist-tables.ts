import type { Core } from '@strapi/strapi';
import { RECORDS, TASKS } from '../store/tables';

type PersistedTable = string | { name: string };

/** Without this, one boot with the plugin disabled drops the tables of its content types. */
export async function persistTables(strapi: Core.Strapi): Promise<void> {
  const setting = { type: 'core', key: 'persisted_tables' };
  const persisted = ((await strapi.store.get(setting)) ?? []) as PersistedTable[];
  const names = persisted.map((table) => (typeof table === 'string' ? table : table.name));
  const missing = [TASKS, RECORDS].filter((name) => !names.includes(name));
  if (missing.length === 0) return;
  await strapi.store.set({
    ...setting,
    value: [...persisted, ...missing.map((name) => ({ name }))],
  });
}
