import type { Core } from '@strapi/strapi';
import { adminRoute, type Handler } from '../admin-route';
import type { PluginAction } from '../permissions';

export function filesRouter({ strapi }: { strapi: Core.Strapi }): Core.Router {
  /** The caller needs all of the actions. */
  const route = (
    method: 'GET' | 'POST',
    path: string,
    handler: Handler,
    actions: PluginAction[],
  ): Core.Route =>
    adminRoute(
      strapi,
      [method, path, handler],
      actions.map((action) => ({ actions: [action] })),
    );

  return {
    type: 'admin',
    routes: [
      // Running a class once amounts to making a task and executing it.
      route('POST', '/run-once', 'run-once.start', ['edit-tasks', 'execute-tasks']),
      route('POST', '/files', 'run-once.upload', ['edit-tasks', 'execute-tasks']),
      route('GET', '/jobs/:id/files', 'downloads.list', ['read-jobs']),
      route('GET', '/files/:id', 'downloads.send', ['read-jobs']),
    ],
  };
}
