import type { Core } from '@strapi/strapi';
import { registerPermissions } from './http';
import { creditJobs } from './runners/act-as';
import { adoptCron } from './runners/adopt-cron';
import { runtimeOf } from './service/runtime';
import { assertSiteCollection } from './service/sites';

export async function bootstrap({ strapi }: { strapi: Core.Strapi }): Promise<void> {
  const runtime = runtimeOf(strapi);
  assertSiteCollection(strapi, runtime.settings.sites);
  await registerPermissions(strapi);
  await creditJobs(strapi);
  await adoptCron(strapi);

  // Commands such as `strapi export` boot the plugin too, but only `strapi console` also listens.
  const isConsole = process.argv[2] === 'console';
  if (runtime.settings.runner !== 'external' && !isConsole) {
    strapi.server.httpServer.once('listening', () => {
      if (runtime.startsOnListening) void runtime.runner.start();
    });
  }
}
