import { join, relative } from 'node:path';

// Strapi lowercases a provider's path, so it is given from the mail plugin and not from the root.
const mailPlugin = join(require.resolve('@strapi/email/package.json'), '../dist/server');

export default ({ env }) => {
  const { config, pluginFolder, enabled = true, providerPort } = env.json('TEST_SITE');
  // Never Strapi's default provider, which connects to the recipient's mail server.
  const provider = providerPort ? 'loopback-mail' : 'no-mail';
  return {
    'task-manager': { enabled, resolve: pluginFolder, config },
    email: {
      config: {
        provider: relative(mailPlugin, join(pluginFolder, 'test/site/dist/src', provider)),
        providerOptions: { port: providerPort },
        settings: { defaultFrom: 'provider@example.com' },
      },
    },
  };
};
