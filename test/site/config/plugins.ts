import { join, relative } from 'node:path';

// Strapi lowercases a provider's path, so it is given from the mail plugin and not from the root.
const mailPlugin = join(require.resolve('@strapi/email/package.json'), '../dist/server');

export default ({ env }) => {
  const { config, pluginFolder, enabled = true } = env.json('TEST_SITE');
  return {
    'task-manager': { enabled, resolve: pluginFolder, config },
    // Strapi's default provider connects to the recipient's mail server. This path is relative to
    // the e-mail plugin, which would put an absolute one into lower case.
    email: {
      config: { provider: relative(mailPlugin, '../../../../../test/site/dist/src/no-mail') },
    },
  };
};
