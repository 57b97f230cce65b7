import type { Core } from '@strapi/strapi';
import { watchForAlerts } from './alerts';
import { persistTables } from './content-types/persist-tables';
import { registerMail } from './mail';
import { registerMaintenance } from './maintenance';
import { registerPublishing } from './publishing';
import { registerRunners } from './runners';
import { routeTaskWrites } from './service/document-writes';
import { runtimeOf } from './service/runtime';
import { defineCoreClasses } from './built-in';
import { taskManager } from './task-manager';
import { watchContent } from './triggers/watch-content';

export function register({ strapi }: { strapi: Core.Strapi }): void {
  const [runtime, tasks] = [runtimeOf(strapi), taskManager(strapi)];
  defineCoreClasses(strapi);
  routeTaskWrites(strapi, tasks);
  watchContent(strapi, runtime);
  registerPublishing(strapi);
  registerMail(strapi);
  registerMaintenance(strapi);
  registerRunners(strapi);

  // Before any plugin's bootstrap, so that each of them can enqueue and schedule.
  strapi.hook('strapi::content-types.afterSync').register(async () => {
    await persistTables(strapi);
    await runtime.connect();
    watchForAlerts(strapi);
  });
}
