import { expect, test } from 'vitest';
import { useSite } from '../support/use-site.mts';
import { SUBSCRIBER } from './subscribers.mts';

// No job runs here, so nothing connects to it.
const mailbox = { address: 'replies@example.com', host: '127.0.0.1', password: 'x' };
const site = useSite({ listen: false, config: { mailbox } });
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
])('core::notify refuses %j', async (params, message) => {
  await expect(enqueue(params)).rejects.toThrow(message);
});

test('core::notify needs the right to send mail, and to read its recipients', async () => {
  const needs = (params) => site.tasks.permissionsFor('core::notify', { ...MAIL, ...params });
  const send = { action: 'plugin::email.settings.read' };
  expect(await needs({ to: 'ann@example.com' })).toEqual([send]);
  expect(await needs({ role: 'Editor' })).toEqual([send, { action: 'admin::users.read' }]);
  expect(await needs({ contentType: SUBSCRIBER })).toEqual([
    send,
    { action: 'plugin::content-manager.explorer.read', subject: SUBSCRIBER },
  ]);
});

const COMMENT = 'api::comment.comment';
const TARGET = { contentType: COMMENT, textField: 'text', documentField: 'article' };

test('with a mailbox, core::mailbox is offered to those who may create its entries', async () => {
  expect((await site.tasks.listClasses()).map(({ name }) => name)).toContain('core::mailbox');
  expect(await site.tasks.permissionsFor('core::mailbox', TARGET)).toContainEqual({
    action: 'plugin::content-manager.explorer.create',
    subject: COMMENT,
  });
});

test('core::mailbox refuses fields that cannot hold a reply', async () => {
  const params = { ...TARGET, textField: 'author', emailField: 'mail' };
  await expect(site.tasks.enqueue('core::mailbox', params)).rejects.toThrow(
    /params\.textField: .* no field "author" of the type text.*params\.emailField:/,
  );
});
