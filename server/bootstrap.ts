import type { Core } from '@strapi/strapi';
import { registerPermissions } from './http';
import { runtimeOf } from './service/runtime';
import { assertSiteCollection } from './service/sites';

export async function bootstrap({ strapi }: { strapi: Core.Strapi }): Promise<void> {
  const { settings, timer } = runtimeOf(strapi);
  assertSiteCollection(strapi, settings.sites);
  await registerPermissions(strapi);

  // Commands such as `strapi export` boot the plugin too, but only `strapi console` also listens.
  const isConsole = process.argv[2] === 'console';
  if (settings.runner === 'timer' && !isConsole) {
    strapi.server.httpServer.once('listening', () => {
      if (!timer.wasStopped) void timer.start();
    });
  }
}
