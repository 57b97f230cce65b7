import type { Core } from '@strapi/strapi';

export default ({ env }: Core.Config.Shared.ConfigParams) => ({
  'task-manager': {
    enabled: true,
    resolve: './node_modules/strapi-plugin-task-manager', // A link to this checkout.
    config: {
      runner: env('TASK_RUNNER', 'timer'),
      sites: { contentType: 'api::site.site', key: 'key', name: 'name' },
    },
  },
});
