import { expect, test } from 'vitest';
import { useSite } from '../support/use-site.mts';
import { SUBSCRIBER } from './subscribers.mts';

const site = useSite({ listen: false });
const MAIL = { subject: 'Hello', text: 'Hi' };
const enqueue = (params) => site.tasks.enqueue('core::notify', { ...MAIL, ...params });

test.each([
  [{}, 'params.to: Name the recipients in one way'],
  [{ to: 'ann@example.com', role: 'Editor' }, 'params.to: Name the recipients in one way'],
  [{ to: 'ann@example.com\nBcc: eve@example.com' }, '"Bcc: eve@example.com" is no address'],
  [{ contentType: 'subscriber' }, 'params.contentType: Expected a collection'],
  [{ contentType: SUBSCRIBER, field: 'password' }, 'no e-mail or text field "password"'],
  [{ contentType: SUBSCRIBER, filters: { lst: 'news' } }, 'params.filters.lst:'],
  [{ role: 'Editor', filters: { list: 'news' } }, 'Filters need a contentType'],
  [{ role: 'Editor', text: undefined }, 'Give a text, HTML or both'],
  [{ role: 'Editor', subject: '{{title}}' }, '{{title}} is unknown: write {{entry.title}}'],
  [{ role: 'Editor', text: '{{#entry}}' }, 'params.text: Unclosed section "entry"'],
  [{ role: 'Editor', html: '{{{entry.body}}}' }, 'params.html: Values are always escaped'],
])('%j is refused', async (params, message) => {
  await expect(enqueue(params)).rejects.toThrow(message);
});

test('it needs the right to send mail, and to read its recipients', async () => {
  const needs = (params) => site.tasks.permissionsFor('core::notify', { ...MAIL, ...params });
  const send = { action: 'plugin::email.settings.read' };
  expect(await needs({ to: 'ann@example.com' })).toEqual([send]);
  expect(await needs({ role: 'Editor' })).toEqual([send, { action: 'admin::users.read' }]);
  expect(await needs({ contentType: SUBSCRIBER })).toEqual([
    send,
    { action: 'plugin::content-manager.explorer.read', subject: SUBSCRIBER },
  ]);
});
