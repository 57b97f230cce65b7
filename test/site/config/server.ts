export default ({ env }) => ({
  host: '127.0.0.1',
  port: env.json('TEST_SITE').port,
  app: { keys: ['test-key-1', 'test-key-2'] },
  logger: { updates: { enabled: false }, startup: { enabled: false } },
  // Cron entries are functions, which cannot come through the environment.
  cron: globalThis.testCron,
});
