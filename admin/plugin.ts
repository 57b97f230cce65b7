import { Clock } from '@strapi/icons';
import type { PluginDefinition } from '@strapi/strapi/admin';
import { extendContentManager } from './content-manager';
import { paths } from './paths';
import { permission } from './permissions';

// This file is part of the panel's first load. Everything else is imported when it is needed.
export const plugin: PluginDefinition = {
  register(app) {
    app.addMenuLink({
      to: 'plugins/task-manager',
      icon: Clock,
      intlLabel: { id: 'task-manager.plugin.name', defaultMessage: 'Task Manager' },
      permissions: (['read-tasks', 'read-jobs', 'edit-settings'] as const).map(permission),
      Component: () => import('./App').then(({ App }) => ({ default: App })),
    });
    app.widgets.register({
      id: 'outlook',
      pluginId: 'task-manager',
      icon: Clock,
      title: { id: 'task-manager.widget.title', defaultMessage: 'Scheduled tasks' },
      link: {
        label: { id: 'task-manager.widget.link', defaultMessage: 'Open Task Manager' },
        href: paths.tasks,
      },
      permissions: [permission('read-tasks')],
      component: () => import('./widget/TasksWidget').then(({ TasksWidget }) => TasksWidget),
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
