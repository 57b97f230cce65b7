import { join, relative } from 'node:path';

// Strapi lowercases a provider's path, so it is given from the mail plugin and not from the root.
const mailPlugin = join(require.resolve('@strapi/email/package.json'), '../dist/server');

export default ({ env }) => {
  const { config, pluginFolder, enabled = true } = env.json('TEST_SITE');
  const noMail = join(pluginFolder, 'test/site/dist/src/no-mail');
  return {
    'task-manager': { enabled, resolve: pluginFolder, config },
    // Strapi's default provider connects to the recipient's mail server.
    email: { config: { provider: relative(mailPlugin, noMail) } },
  };
};
