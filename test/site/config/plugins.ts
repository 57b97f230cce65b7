import { join } from 'node:path';

export default ({ env }) => {
  const { config, enabled = true } = env.json('TEST_SITE');
  return {
    'task-manager': { enabled, resolve: join(__dirname, '../../../..'), config },
    // Strapi's default provider connects to the recipient's mail server.
    email: { config: { provider: require.resolve('../src/no-mail') } },
  };
};
