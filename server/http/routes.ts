import type { Core } from '@strapi/strapi';
import { actionId, type PluginAction } from './permissions';

/** An admin route, open to whoever is logged in and holds one of the actions. */
function route(
  method: Core.RouteInput['method'],
  path: string,
  handler: string,
  ...actions: [PluginAction, ...PluginAction[]]
): Core.RouteInput {
  // Strapi's own admin::hasPermissions can only ask for all of a list.
  const requireAnAction: Core.MiddlewareHandler = (ctx, next) =>
    actions.some((action) => ctx.state.userAbility.can(actionId(action)))
      ? next()
      : ctx.forbidden();

  return {
    method,
    path,
    handler,
    config: { policies: ['admin::isAuthenticatedAdmin'], middlewares: [requireAnAction] },
  };
}

export const panelRouters: Record<string, { type: 'admin'; routes: Core.RouteInput[] }> = {
  admin: {
    type: 'admin',
    routes: [
      route('GET', '/tasks', 'tasks.list', 'read-tasks'),
      route('POST', '/tasks', 'tasks.create', 'edit-tasks'),
      route('GET', '/tasks/:documentId', 'tasks.find', 'read-tasks'),
      route('PUT', '/tasks/:documentId', 'tasks.update', 'edit-tasks'),
      route('DELETE', '/tasks/:documentId', 'tasks.delete', 'edit-tasks'),
      route('POST', '/tasks/:documentId/execute', 'tasks.execute', 'execute-tasks'),

      route('GET', '/held-tasks', 'held-tasks.count', 'read-tasks'),
      route('POST', '/held-tasks/release', 'held-tasks.release', 'edit-tasks'),

      route('GET', '/jobs', 'jobs.list', 'read-jobs'),
      route('GET', '/jobs/:id', 'jobs.find', 'read-jobs'),

      route('GET', '/runner', 'runner.status', 'read-tasks', 'control-runner'),
      route('POST', '/runner/run-due', 'runner.runDue', 'control-runner'),
      route('POST', '/runner/restart', 'runner.restart', 'control-runner'),

      route('GET', '/sites', 'choices.sites', 'read-tasks', 'read-jobs'),
      route('GET', '/classes', 'choices.classes', 'edit-tasks'),
      route('GET', '/content-types', 'choices.contentTypes', 'edit-tasks'),
    ],
  },
};
