import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Core } from '@strapi/strapi';
import { type Runner, type Runtime, runtimeOf } from '../service/runtime';
import { followWebhooks } from './webhooks';

export interface SiteFolders {
  appDir: string;
  distDir: string;
}

/** The site's own Strapi, in a process that is only for jobs. Signals are left to the caller. */
export function createHeadless(folders: SiteFolders): Core.Strapi {
  const requireFromSite = createRequire(join(folders.appDir, 'package.json'));
  const strapi: Core.Strapi = requireFromSite('@strapi/strapi').createStrapi({
    ...folders,
    serveAdminPanel: false,
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.removeAllListeners(signal);
  return strapi;
}

/** Loads the site without its cron, and with this runner in place of the configured one. */
export async function bootHeadless<Chosen extends Runner>(
  strapi: Core.Strapi,
  createRunner: (runtime: Runtime) => Chosen,
): Promise<Chosen> {
  strapi.cron.start = () => strapi.cron;
  await strapi.register();
  if (!strapi.plugin('task-manager')) {
    throw new Error('The task-manager plugin is not enabled in this site.');
  }
  // Before the site's own bootstrap, which may call `start`.
  const runtime = runtimeOf(strapi);
  const runner = (runtime.runner = createRunner(runtime));
  forbidSchemaChanges(strapi);
  await strapi.bootstrap();
  await followWebhooks(strapi);
  strapi.isLoaded = true;
  return runner;
}

const rest = async (): Promise<void> => {};
export const NO_RUNNER = {
  isPassing: true,
  isRunning: false,
  start: rest,
  stop: rest,
  restart: rest,
};

/** This process is no instance of the site: it does one thing, and ends. */
export const isPassing = ({ runner }: Runtime): boolean => 'isPassing' in runner;

/**
 * The site's Strapi for a child process of a job. Its `load` starts neither cron nor jobs, and
 * refuses to change the database's schema.
 */
export function createIdleStrapi(folders: SiteFolders): Core.Strapi {
  const strapi = createHeadless(folders);
  strapi.load = async () => {
    await bootHeadless(strapi, () => NO_RUNNER);
    return strapi;
  };
  return strapi;
}

/**
 * A boot makes the database fit the code, and drops what the code lacks. Ours happen unattended:
 * in the middle of a deploy, or on a machine that has yet to get it.
 */
function forbidSchemaChanges({ db }: Core.Strapi): void {
  const sync = db.schema.sync.bind(db.schema);
  db.schema.sync = async () => {
    const { schemaStorage, schema } = db.schema;
    const stored = await schemaStorage.read();
    if (!stored) return sync();
    if (stored.hash === schemaStorage.hashSchema(schema) && !(await db.migrations.shouldRun())) {
      return 'UNCHANGED';
    }
    throw new Error(
      `This code's content types or migrations are not those that the database was last set up for. Start the site with this code first, and use the same NODE_ENV (here "${process.env.NODE_ENV}").`,
    );
  };
}
