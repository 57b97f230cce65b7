import { Clock } from '@strapi/icons';
import type { PluginDefinition } from '@strapi/strapi/admin';
import { extendContentManager } from './content-manager';
import { permissions } from './permissions';

// This file is part of the panel's first load. Everything else is imported when it is needed.
export const plugin: PluginDefinition = {
  register(app) {
    app.addMenuLink({
      to: 'plugins/task-manager',
      icon: Clock,
      intlLabel: { id: 'task-manager.plugin.name', defaultMessage: 'Task Manager' },
      permissions: [permissions.readTasks, permissions.readJobs],
      Component: () => import('./App').then(({ App }) => ({ default: App })),
    });
    app.registerPlugin({ id: 'task-manager', name: 'Task Manager' });
  },

  bootstrap: extendContentManager,

  async registerTrads() {
    const { en } = await import('./translations/en');
    const entries = Object.entries(en).map(([key, text]) => [`task-manager.${key}`, text]);
    return [{ locale: 'en', data: Object.fromEntries(entries) }];
  },
};
