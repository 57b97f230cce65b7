import { execFileSync } from 'node:child_process';
import { createRequire, flushCompileCache } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Core } from '@strapi/strapi';
import type * as Plugin from '../../server/index.ts';
import { createDatabase, type DatabaseSettings } from './databases.mts';
import { freePort } from '../../scripts/free-port.mts';

// As a site does it: by require, and the built plugin by its package's name.
const require = createRequire(import.meta.url);

/** Loaded at its first use, so that a benchmark of the boot pays for all of it. */
export const plugin = new Proxy({} as typeof Plugin, {
  get: (_, name) => require('strapi-plugin-task-manager')[name],
});

export const ROOT = join(import.meta.dirname, '../..');
export const SITE_FOLDER = join(ROOT, 'test/site');

export interface SiteOptions {
  /** The plugin's configuration. */
  config?: Record<string, unknown>;
  /** By default a new, empty one. */
  database?: DatabaseSettings;
  enabled?: boolean;
  encryptionKey?: string | null;
  /** What tells staging from production. */
  authSecret?: string;
  /** Listening starts the timer. */
  listen?: boolean;
  /** Holds the boot until this time, just before the plugin migrates. */
  migrateAt?: number;
}

export interface TestSite {
  strapi: Core.Strapi;
  tasks: Plugin.TaskManager;
  database: DatabaseSettings;
  url: string;
  /** What Strapi's logger was given since the boot. */
  log: { level: string; message: string }[];
  close(): Promise<void>;
}

export function compileSite(): void {
  execFileSync(process.execPath, [
    join(ROOT, 'node_modules/typescript-7/bin/tsc'),
    '-p',
    SITE_FOLDER,
  ]);
}

/** The environment from which the test site takes its configuration. */
export function siteEnvironment(options: SiteOptions, port: number) {
  const TEST_SITE = JSON.stringify({
    encryptionKey: 'test-encryption-key',
    ...options,
    port,
    pluginFolder: ROOT,
  });
  return { TEST_SITE, STRAPI_TELEMETRY_DISABLED: 'true' };
}

/** Boots a real Strapi in this process. Strapi is a global, so close one before the next. */
export async function bootSite(options: SiteOptions = {}): Promise<TestSite> {
  const [database, port] = [options.database ?? (await createDatabase()), await freePort()];
  Object.assign(process.env, siteEnvironment({ ...options, database }, port));
  const listeners = process
    .eventNames()
    .map((name) => [name, process.rawListeners(name as never)] as const);
  const { createStrapi } = require('@strapi/strapi');
  const strapi: Core.Strapi = createStrapi({
    appDir: SITE_FOLDER,
    distDir: join(SITE_FOLDER, 'dist'),
  });

  const log: TestSite['log'] = [];
  strapi.log.on('data', ({ level, message }) => log.push({ level, message: String(message) }));

  async function close() {
    await strapi.destroy();
    // Strapi removes every listener of the process, the test runner's too.
    for (const [name, list] of listeners) for (const listener of list) process.on(name, listener);
  }

  if (options.migrateAt) {
    const { schema } = strapi.db;
    const sync = schema.sync.bind(schema);
    schema.sync = () =>
      sync().then((status) => sleep(Math.max(0, options.migrateAt! - Date.now()), status));
  }
  await strapi.load().catch(async (error) => {
    await close();
    throw error;
  });
  // Now, since many of these processes end by a kill.
  flushCompileCache();
  if (options.listen) await strapi.listen();
  const tasks = options.enabled === false ? (undefined as never) : plugin.taskManager(strapi);
  return { strapi, tasks, database, url: `http://127.0.0.1:${port}`, log, close };
}
