import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { useSite } from '../support/use-site.mts';
import { hurryRetry, useSmtp } from './smtp.mts';

const smtp = await useSmtp({ user: 'site', pass: 'hunter2' });
const site = useSite({ config: { intervalMs: 50, mail: smtp.settings() } });

const enqueue = (params) =>
  site.tasks.enqueue('core::email', {
    to: 'ann@example.com',
    subject: 'Hello',
    text: 'Hi',
    ...params,
  });
const send = async (params, state = 'succeeded') => site.reaches((await enqueue(params)).id, state);

test('the check of core::email logs in, and sends nothing', async () => {
  const { check } = site.strapi
    .plugin('task-manager')
    .service('runtime')
    .registry.get('core::email');
  await check();
  smtp.password = 'changed';
  await expect(check()).rejects.toThrow('535 Wrong password');
  expect(smtp.mails).toEqual([]);
});

test('a mail arrives with its parts, and shows nobody its bcc', async () => {
  const job = await send({
    to: ' Ann Lee <ann@example.com>; "Roe, Bob" <bob@example.com>, ',
    cc: ['cy@example.com'],
    bcc: 'dee@example.com',
    replyTo: 'desk@example.com',
    subject: 'Grüße 🎉',
    html: '<p>Hi</p>',
  });
  const [mail] = smtp.mails;
  expect(mail).toMatchObject({
    recipients: ['ann', 'bob', 'cy', 'dee'].map((name) => `${name}@example.com`),
    from: { value: [{ name: 'Site', address: 'site@example.com' }] },
    to: { value: [{ name: 'Ann Lee' }, { name: 'Roe, Bob' }] },
    replyTo: { text: 'desk@example.com' },
    subject: 'Grüße 🎉',
    text: 'Hi',
    html: '<p>Hi</p>',
    messageId: job.result.messageId,
  });
  expect(mail.raw).not.toContain('dee@');
  expect(job.queue).toBe('mail');
});

test.each([451, 'hang up'])('after %s it is sent again, with its Message-ID', async (answer) => {
  const seen = [];
  smtp.onMail = ({ messageId }) => (seen.push(messageId) === 1 ? answer : undefined);
  const { id } = await enqueue();
  await hurryRetry(site, id);
  await site.reaches(id, 'succeeded');
  expect(seen).toEqual([`<${id}@example.com>`, `<${id}@example.com>`]);
  expect(smtp.mails).toHaveLength(1);
});

test.each(['onRecipient', 'onMail'])('a 5xx reply %s fails at once', async (step) => {
  smtp[step] = () => 550;
  const job = await send({}, 'failed');
  expect(job).toMatchObject({ attempts: 1, error: { message: expect.stringContaining('550') } });
});

test('a retry goes only to those who were not accepted, under the same headers', async () => {
  const deferrals = { 'bob@example.com': 1, 'cy@example.com': 2 };
  smtp.onRecipient = (address) => (deferrals[address]-- > 0 ? 450 : undefined);
  const { id } = await enqueue({ to: 'ann@example.com, bob@EXAMPLE.com', bcc: 'cy@example.com' });
  await hurryRetry(site, id, 1);
  await hurryRetry(site, id, 2);
  await site.reaches(id, 'succeeded');
  expect(smtp.mails.map(({ recipients }) => recipients.join())).toEqual([
    'ann@example.com',
    'bob@example.com',
    'cy@example.com',
  ]);
  expect(new Set(smtp.mails.map(({ to, messageId }) => to.text + messageId)).size).toBe(1);
});

test('a mail that one recipient refuses fails naming them, and Retry spares the others', async () => {
  smtp.onRecipient = (address) => (address === 'bob@example.com' ? 550 : undefined);
  const job = await send({ to: ['ann@example.com', 'bob@example.com'] }, 'failed');
  expect(job.error.message).toBe('The mail server refused bob@example.com (550 Not for you)');

  smtp.onRecipient = () => {};
  await site.tasks.retry(job.id);
  await site.reaches(job.id, 'succeeded');
  expect(smtp.recipients()).toEqual(['ann@example.com', 'bob@example.com']);
});

test('a line break in the subject adds no header', async () => {
  await send({ subject: 'Hello\r\nBcc: eve@example.com\r\n\r\nBody' });
  expect(smtp.mails).toMatchObject([
    { subject: 'Hello Bcc: eve@example.com Body', recipients: ['ann@example.com'] },
  ]);
  expect(smtp.mails[0].raw).not.toMatch(/^bcc/im);
});

test.each(['to', 'cc', 'bcc', 'replyTo'])('a line break in %s is refused', async (field) => {
  await expect(enqueue({ [field]: 'ann@example.com\r\nBcc: eve@example.com' })).rejects.toThrow(
    `params.${field}: An address cannot hold a line break`,
  );
});

test.each(['ann', 'ann lee@example.com', 'ann@example.com bob@example.com', 'a@example,com'])(
  '"%s" is refused as no address',
  async (to) => {
    await expect(enqueue({ to })).rejects.toThrow(`params.to: "${to}" is no address`);
  },
);

const mediaFile = (data) =>
  site.strapi.db.query('plugin::upload.file').create({
    data: { name: 'a.txt', hash: 'a', mime: 'text/plain', size: 1, folderPath: '/', ...data },
  });

test('attachments are given bytes, or media files from the disk or a remote store', async () => {
  const name = `${crypto.randomUUID()}.txt`;
  const path = join(site.strapi.dirs.static.public, 'uploads', name);
  writeFileSync(path, 'from the disk');
  const store = createServer((_, response) => response.end('from afar')).listen(0, '127.0.0.1');
  await once(store, 'listening');
  onTestFinished(() => (rmSync(path), void store.close()));
  const local = await mediaFile({ provider: 'local', url: `/uploads/${name}` });
  const remote = await mediaFile({
    provider: 'remote',
    url: `http://127.0.0.1:${store.address().port}/a.txt`,
  });

  await send({
    attachments: [
      { file: local.id },
      { file: remote.documentId, filename: 'far.txt' },
      { filename: 'text.csv', content: 'ä,b' },
      { filename: 'bytes.bin', content: btoa('bytes'), encoding: 'base64' },
    ],
  });
  expect(smtp.mails[0].attachments.map((each) => `${each.filename}: ${each.content}`)).toEqual([
    'a.txt: from the disk',
    'far.txt: from afar',
    'text.csv: ä,b',
    'bytes.bin: bytes',
  ]);
});

test('a media file that is gone or too large fails the mail at once', async () => {
  const huge = await mediaFile({ provider: 'local', url: '/uploads/huge', size: 26_000 });
  const errorFor = async (file) => (await send({ attachments: [{ file }] }, 'failed')).error;
  expect((await errorFor('gone')).message).toBe('The media library has no file "gone".');
  expect((await errorFor(huge.id)).message).toContain('over 25 MB');
  expect(smtp.mails).toEqual([]);
});

test.each([
  [{ attachments: [{ filename: 'a', path: 'package.json' }] }, 'never a path or URL'],
  [{ attachments: [{ filename: 'a', href: 'http://127.0.0.1/a' }] }, 'never a path or URL'],
  [{ attachments: [{ filename: 'a', content: { path: 'package.json' } }] }, 'expected string'],
  [{ attachments: [{ filename: 'a', content: 'data:,a', encoding: 'base64' }] }, 'not base64'],
  [{ html: { path: 'package.json' } }, 'expected string'],
])('%j is refused', async (params, message) => {
  await expect(enqueue(params)).rejects.toThrow(message);
});

test('attaching a media file needs the right to read and download it', async () => {
  const needs = async (attachments) => {
    const params = { to: 'ann@example.com', subject: '', attachments };
    return (await site.tasks.permissionsFor('core::email', params)).map(({ action }) => action);
  };
  expect(await needs([])).toEqual(['plugin::email.settings.read']);
  const actions = await needs([{ file: 1 }]);
  expect(actions).toContain('plugin::upload.assets.download');
  const { actionProvider } = site.strapi.service('admin::permission');
  expect(actions.filter((action) => !actionProvider.has(action))).toEqual([]);
});

test('the form gets a text field for addresses, and no class that is only used inside', async () => {
  const classes = await site.tasks.listClasses();
  const { paramsSchema } = classes.find(({ name }) => name === 'core::email');
  expect(paramsSchema.properties.to).toMatchObject({ type: 'string', title: 'To' });
  expect(paramsSchema.required).toEqual(['to', 'subject']);
  const names = classes.map(({ name }) => name);
  expect(names.filter((name) => /mail|notif|alert/.test(name))).toEqual([
    'core::email',
    'core::notify',
  ]);
});
