import { Readable } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { bootSite } from '../support/site.mts';
import { eventually, useSite } from '../support/use-site.mts';
import { hurryRetry, useSmtp } from './smtp.mts';

const smtp = await useSmtp();

describe('with mail.background', () => {
  const config = { intervalMs: 50, mail: { background: true } };
  const site = useSite({ config, providerPort: smtp.port });
  const service = () => site.strapi.plugin('email').service('email');
  const send = (more) => service().send({ to: 'ann@example.com', subject: 'Hello', ...more });
  const stored = async (table) => JSON.stringify(await site.strapi.db.getConnection(table));

  test('a password reset is queued encrypted, sent once by the provider, and erased', async () => {
    const email = 'ed@example.com';
    await site.strapi.service('admin::user').create({ email, isActive: true, roles: [] });
    await site.tasks.pause('mail');
    await site.strapi.service('admin::auth').forgotPassword({ email });

    const [job] = (await site.tasks.listJobs({ queue: 'mail' })).results;
    expect(job).toMatchObject({ state: 'waiting', params: { to: email, message: '••••••••' } });
    expect(await stored('task_manager_queue')).not.toContain('reset-password');
    expect(smtp.mails).toEqual([]);

    await site.tasks.resume('mail');
    await site.counted('core::sitemail', { succeeded: 1, waiting: 0, running: 0 });
    expect(smtp.mails).toMatchObject([{ text: expect.stringContaining('reset-password?code=') }]);
    for (const table of ['queue', 'claims', 'jobs']) {
      expect(await stored(`task_manager_${table}`)).toBe('[]');
    }
  });

  test("bytes, dates and the provider's own options arrive as they were given", async () => {
    const [content, date] = [Buffer.from([0, 255, 10]), new Date('2020-02-02T10:00:00Z')];
    const { id } = await send({
      from: 'shop@example.com',
      date,
      headers: { 'X-Order': '7' },
      attachments: [{ filename: 'a.bin', content }],
    });
    const [mail] = await smtp.received(1);
    expect(mail).toMatchObject({ date, from: { text: 'shop@example.com' } });
    expect(mail.attachments[0].content).toEqual(content);
    expect(mail.headers.get('x-order')).toBe('7');
    expect(mail.messageId).toContain(id);
  });

  test('a deferred recipient is retried alone', async () => {
    smtp.onRecipient = (address) => (address === 'bob@example.com' ? 450 : undefined);
    const { id } = await send({ cc: 'bob@example.com', text: 'Hi' });
    await smtp.received(1);
    smtp.onRecipient = () => {};
    await hurryRetry(site, id);
    const [first, second] = await smtp.received(2);
    expect(second).toMatchObject({ recipients: ['bob@example.com'], messageId: first.messageId });
  });

  test('a refused mail stays as a failed job, with its body still secret', async () => {
    smtp.onMail = () => 554;
    const job = await site.reaches((await send({ text: 'code 314159' })).id, 'failed');
    expect(job.attempts).toBe(1);
    expect(await stored('task_manager_jobs')).not.toContain('code 314159');
  });

  test('a recipient who is no address is not tried again', async () => {
    const job = await site.reaches((await send({ cc: 'nobody' })).id, 'failed');
    expect(job.error.message).toContain('(no valid address)');
    expect([job.attempts, smtp.recipients()]).toEqual([1, ['ann@example.com']]);
  });

  test('a mail from a transaction that rolls back is not sent', async () => {
    const save = site.strapi.db.transaction(async () => {
      await send({ subject: 'Undone' });
      throw new Error('Rolled back');
    });
    await expect(save).rejects.toThrow('Rolled back');
    await site.counted('core::sitemail', { waiting: 0, running: 0 });
    expect(smtp.mails).toEqual([]);
  });

  test('a mail that nobody awaits outlives the transaction that sent it', async () => {
    await site.strapi.db.transaction(async () => void send({ subject: 'Not awaited' }));
    expect(await smtp.received(1)).toMatchObject([{ subject: 'Not awaited' }]);
  });

  test.each([
    ['a stream', () => ({ content: Readable.from(['streamed']) })],
    ['a path', () => ({ path: import.meta.filename })],
    ['more than 1 MB', () => ({ content: Buffer.alloc(1_000_000) })],
  ])('a mail with %s goes out at once, as it did without the queue', async (_, attachment) => {
    site.log.length = 0;
    await send({ attachments: [{ filename: 'a', ...attachment() }] });
    expect(smtp.mails).toMatchObject([{ attachments: [{ filename: 'a' }] }]);
    await eventually(() => expect(JSON.stringify(site.log)).toContain('is sent at once'));
  });

  test('core::email uses the provider, and is not queued a second time', async () => {
    const before = await site.tasks.counts({ taskClass: 'core::sitemail' });
    const params = { to: 'ann@example.com', subject: 'A\nBcc: eve@example.com', text: 'Hi' };
    await site.reaches((await site.tasks.enqueue('core::email', params)).id, 'succeeded');
    expect(smtp.mails).toMatchObject([
      { from: { text: 'provider@example.com' }, recipients: ['ann@example.com'] },
    ]);
    const { succeeded, waiting } = await site.tasks.counts({ taskClass: 'core::sitemail' });
    expect(waiting).toBe(0);
    expect(succeeded).toBe(before.succeeded);
  });
});

test('without an encryption key the boot fails, saying why', async () => {
  await expect(
    bootSite({ encryptionKey: null, config: { mail: { background: true } } }),
  ).rejects.toThrow(/mail\.background: .*password-reset links.*admin\.secrets\.encryptionKey/);
});
