import type { Core } from '@strapi/strapi';
import type { TaskManager } from './service/task-manager';

/** The plugin's service, with its types. */
export function taskManager(strapi: Core.Strapi): TaskManager {
  const plugin = strapi.plugin('task-manager');
  if (!plugin) throw new Error('The task-manager plugin is not enabled in this site.');
  return plugin.service('tasks') as TaskManager;
}
