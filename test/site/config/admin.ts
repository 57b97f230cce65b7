export default ({ env }) => ({
  serveAdminPanel: false,
  autoOpen: false,
  auth: { secret: env.json('TEST_SITE').authSecret ?? 'test-auth-secret' },
  apiToken: { salt: 'test-api-salt' },
  transfer: { token: { salt: 'test-transfer-salt' } },
  secrets: { encryptionKey: env.json('TEST_SITE').encryptionKey },
  rateLimit: { enabled: false },
  flags: { nps: false },
  ai: { enabled: false },
});
