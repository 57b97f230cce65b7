import { createRequire } from 'node:module';
import { expect, test } from 'vitest';

const { config } = createRequire(import.meta.url)(
  'strapi-plugin-task-manager/strapi-server',
).default;

const mailbox = { address: 'replies@example.com', host: 'mail.example.com', password: 'x' };

test.each([
  [{ mail: { smtp: { host: 'smtp.example.com' } } }, 'mail.from: Mail through "smtp" needs'],
  [{ mail: { from: 'site' } }, 'mail.from: "site" is no address'],
  [{ mail: { from: 'a@example.com', smtp: { host: undefined } } }, 'mail.smtp: Expected'],
  [{ mail: { Background: true } }, 'did you mean "background"?'],
  [{ mailbox: { ...mailbox, address: 'a+b@example.com' } }, 'mailbox.address: Expected'],
  [{ mailbox: { ...mailbox, protocol: 'smtp' } }, 'mailbox.protocol:'],
  [{ alerts: {} }, 'alerts: Say where alerts go'],
  [{ alerts: { tasks: { digest: {} } } }, 'alerts.tasks.digest: Say where alerts go'],
  [{ alerts: { webhook: 'example.com/hook' } }, 'alerts.webhook: Expected an http or https URL'],
  [{ alerts: { webhook: 'https://a:b@example.com' } }, 'Put a token in the path'],
])('%j is refused', (given, message) => {
  expect(() => config.validator(given)).toThrow(message);
});

test('values are taken as environment variables give them', () => {
  const given = {
    mail: { from: ' Site <site@example.com> ', smtp: 'smtps://smtp.example.com' },
    mailbox: { ...mailbox, protocol: 'POP3', port: '995' },
    alerts: { email: 'ann@example.com; bob@example.com' },
  };
  expect(() => config.validator(given)).not.toThrow();
});
