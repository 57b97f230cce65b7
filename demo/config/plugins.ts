import path from 'node:path';
import type { Core } from '@strapi/strapi';

// Strapi lowercases a provider's path, so it is given from the mail plugin and not from the root.
const mailPlugin = path.join(require.resolve('@strapi/email/package.json'), '../dist/server');
const provider = path.relative(mailPlugin, path.join(__dirname, '../src/mail/provider'));

export default ({ env }: Core.Config.Shared.ConfigParams) => ({
  'task-manager': {
    enabled: true,
    resolve: './node_modules/strapi-plugin-task-manager', // A link to this checkout.
    config: {
      runner: env('TASK_RUNNER', 'timer'),
      sites: { contentType: 'api::site.site', key: 'key', name: 'name' },
      mail: { background: true },
      alerts: env('MAIL_CATCHER_PORT') && { email: env('DEMO_EMAIL') },
    },
  },
  email: {
    config: {
      provider,
      providerOptions: { port: env.int('MAIL_CATCHER_PORT') },
      settings: { defaultFrom: 'Task Manager demo <demo@example.com>' },
    },
  },
});
