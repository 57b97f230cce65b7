import type { Core } from '@strapi/strapi';
import type { Access } from './access/guard';
import { adminRoute, type Handler } from './admin-route';
import { PLUGIN_ACTIONS } from './permissions';

export function panelRouter({ strapi }: { strapi: Core.Strapi }): Core.Router {
  const route = (
    method: Core.RouteInput['method'],
    path: string,
    handler: Handler,
    actions: Access['actions'],
    only?: Access['only'],
  ): Core.Route => adminRoute(strapi, [method, path, handler], [{ actions, only }]);

  return {
    type: 'admin',
    routes: [
      route('GET', '/tasks', 'tasks.list', ['read-tasks']),
      route('POST', '/tasks', 'tasks.create', ['edit-tasks']),
      route('GET', '/tasks/:documentId', 'tasks.find', ['read-tasks']),
      route('PUT', '/tasks/:documentId', 'tasks.update', ['edit-tasks']),
      route('DELETE', '/tasks/:documentId', 'tasks.delete', ['edit-tasks']),
      route('POST', '/tasks/:documentId/execute', 'tasks.execute', ['execute-tasks']),

      route('GET', '/held-tasks', 'held-tasks.count', ['read-tasks']),
      // Releasing amounts to enabling every held task, whatever its class.
      route('POST', '/held-tasks/release', 'held-tasks.release', ['edit-tasks'], 'super-admin'),

      route('POST', '/forecast', 'task-form.forecast', ['read-tasks', 'edit-tasks']),
      route('POST', '/preview', 'task-form.preview', ['edit-tasks']),
      route('GET', '/content-types', 'task-form.contentTypes', ['read-tasks', 'edit-tasks']),
      route('GET', '/documents', 'task-form.documents', ['read-tasks', 'edit-tasks']),

      route('GET', '/jobs', 'jobs.list', ['read-jobs']),
      route('POST', '/jobs/retry', 'jobs.retryMatching', ['manage-jobs']),
      route('POST', '/jobs/cancel', 'jobs.cancelMatching', ['manage-jobs']),
      route('GET', '/jobs/:id', 'jobs.find', ['read-jobs']),
      route('POST', '/jobs/:id/retry', 'jobs.retry', ['manage-jobs']),
      route('POST', '/jobs/:id/cancel', 'jobs.cancel', ['manage-jobs']),
      route('POST', '/queues/:name/pause', 'jobs.pause', ['manage-jobs'], 'unlimited'),
      route('POST', '/queues/:name/resume', 'jobs.resume', ['manage-jobs'], 'unlimited'),

      route('GET', '/activity', 'insight.activity', ['read-jobs']),
      route('GET', '/capacity', 'insight.capacity', ['read-jobs']),
      route('GET', '/timeline', 'insight.timeline', ['read-tasks']),

      route('GET', '/runner', 'runner.status', PLUGIN_ACTIONS),
      route('POST', '/runner/run-due', 'runner.runDue', ['control-runner']),
      route('POST', '/runner/stop', 'runner.stop', ['control-runner'], 'unlimited'),
      route('POST', '/runner/start', 'runner.start', ['control-runner'], 'unlimited'),
      route('POST', '/runner/restart', 'runner.restart', ['control-runner'], 'unlimited'),

      route('GET', '/settings', 'settings.find', ['edit-settings'], 'unlimited'),
      route('PUT', '/settings', 'settings.update', ['edit-settings'], 'unlimited'),
      // The feed is not filtered by what its reader may see.
      route('GET', '/feed-url', 'settings.feed', ['edit-settings'], 'super-admin'),
      route('POST', '/feed-url', 'settings.createFeed', ['edit-settings'], 'super-admin'),
      route('DELETE', '/feed-url', 'settings.revokeFeed', ['edit-settings'], 'super-admin'),
      route('GET', '/roles', 'settings.roles', ['edit-settings'], 'super-admin'),
      route('PUT', '/roles/:id', 'settings.limitRole', ['edit-settings'], 'super-admin'),

      route('GET', '/reach', 'choices.reach', PLUGIN_ACTIONS),
      route('GET', '/sites', 'choices.sites', PLUGIN_ACTIONS),
      route('GET', '/classes', 'choices.classes', ['read-tasks', 'edit-tasks', 'read-jobs']),
    ],
  };
}
