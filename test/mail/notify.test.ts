import { afterEach, expect, test } from 'vitest';
import { eventually, useSite } from '../support/use-site.mts';
import { useSmtp } from './smtp.mts';
import { addressOf, setSubscribers, SUBSCRIBER } from './subscribers.mts';

const ARTICLE = 'api::article.article';
const smtp = await useSmtp();
const sites = { contentType: 'api::site.site', key: 'slug', name: 'title' };
const site = useSite({ config: { intervalMs: 50, sites, mail: smtp.settings() } });

const MAIL = { subject: 'Hello', text: 'Hi' };
const enqueue = (params, options?) =>
  site.tasks.enqueue('core::notify', { ...MAIL, ...params }, options);
const notify = async (params, state = 'succeeded', options?) =>
  site.reaches((await enqueue(params, options)).id, state);

const watch = (params, event = 'publish', contentType = ARTICLE) =>
  site.tasks.schedule({
    key: 'notify',
    taskClass: 'core::notify',
    params: { ...MAIL, ...params },
    triggers: [{ contentType, events: [event] }],
  });
const publish = (data) => site.strapi.documents(ARTICLE).create({ data, status: 'published' });
const jobOf = ({ documentId: taskId }, state = 'succeeded') =>
  eventually(async () => {
    const { results } = await site.tasks.listJobs({ taskId, state });
    expect(results).toHaveLength(1);
    return results[0];
  });

afterEach(() => site.tasks.unschedule('notify'));

test('recipient 101 of 500 is deferred: the others get one mail each, and 101 is retried', async () => {
  await setSubscribers(site.strapi, 500);
  smtp.onRecipient = (address) => (address === addressOf(100) ? 451 : undefined);
  const task = await watch({
    contentType: SUBSCRIBER,
    subject: 'New: {{entry.title}}',
    text: 'Dear {{recipient.name}}',
  });
  await publish({ title: 'Tides' });

  expect(await jobOf(task)).toMatchObject({
    result: { sent: 499, retrying: 1, failed: 0 },
    progress: { done: 500, total: 500 },
  });
  smtp.onRecipient = () => {};
  const { mails } = smtp;
  await eventually(async () => {
    // Spares the test the backoff.
    await site.strapi.db.getConnection('task_manager_queue').update({ run_at: 0 });
    expect(mails).toHaveLength(500);
  });
  expect(new Set(smtp.recipients()).size).toBe(500);
  expect(mails.at(-1)).toMatchObject({ subject: 'New: Tides', text: 'Dear Reader 100\n' });
  expect(mails[0].headers.get('auto-submitted')).toBe('auto-generated');
  expect(mails[0].replyTo).toBeUndefined();
});

test('a save that rolls back mails nobody', async () => {
  const task = await watch({ to: 'ann@example.com', subject: '{{entry.title}}' });
  const save = site.strapi.db.transaction(async () => {
    await publish({ title: 'Undone' });
    throw new Error('Rolled back');
  });
  await expect(save).rejects.toThrow('Rolled back');
  await publish({ title: 'Kept' });
  await jobOf(task);
  expect((await site.tasks.listJobs({ taskId: task.documentId })).total).toBe(1);
  expect(smtp.mails).toMatchObject([{ subject: 'Kept' }]);
});

test('values are escaped in HTML, plain in text, and add no header', async () => {
  const value = '{{entry.title}}';
  await watch({ to: 'ann@example.com', subject: value, text: value, html: `<p>${value}</p>` });
  const title = '<b>A & {{site}}\nBcc: eve@example.com';
  await publish({ title });
  expect(await smtp.received(1)).toMatchObject([
    {
      recipients: ['ann@example.com'],
      subject: title.replace('\n', ' '),
      text: title,
      html: '<p>&lt;b&gt;A &amp; {{site}}\nBcc: eve@example.com</p>',
    },
  ]);
});

test('private fields of the document and the recipient are out of reach', async () => {
  await setSubscribers(site.strapi, []);
  const fields = ['name', 'token', 'password', 'createdBy.email'];
  const text = ['entry', 'recipient'].flatMap((of) => fields.map((name) => `{{${of}.${name}}}`));
  await watch({ contentType: SUBSCRIBER, text: text.join() }, 'publish', SUBSCRIBER);
  await site.strapi.documents(SUBSCRIBER).create({
    data: { email: 'ann@example.com', name: 'Ann', token: 'secret', password: 'hunter2' },
    status: 'published',
  });
  expect(await smtp.received(1)).toMatchObject([{ text: 'Ann,,,,Ann,,,\n' }]);
});

test('rich text in blocks reads as its words', async () => {
  const node = (type, ...texts) => ({
    type,
    children: texts.map((text) => ({ type: 'text', text })),
  });
  const list = { type: 'list', children: [node('list-item', 'a'), node('list-item', 'b')] };
  const bio = JSON.stringify([node('paragraph', 'One ', '<two>'), list]);
  await setSubscribers(site.strapi, [{ email: 'ann@example.com', bio }]);
  await notify({ contentType: SUBSCRIBER, html: '{{recipient.bio}}' });
  expect(smtp.mails).toMatchObject([{ html: 'One &lt;two&gt;\n\na\nb' }]);
});

test('a deleted document still fills the mail', async () => {
  const { documentId } = await publish({ title: 'Gone' });
  await watch({ to: 'ann@example.com', subject: '{{event.name}}: {{entry.title}}' }, 'delete');
  await site.strapi.documents(ARTICLE).delete({ documentId });
  expect(await smtp.received(1)).toMatchObject([{ subject: 'delete: Gone' }]);
});

test('nobody is mailed about a publish that was taken back, or with a blank document', async () => {
  const task = await watch({ to: 'ann@example.com', subject: '{{entry.title}}' });
  await site.tasks.pause('notify');
  const { documentId } = await publish({ title: 'Too early' });
  await site.strapi.documents(ARTICLE).unpublish({ documentId });
  await site.tasks.resume('notify');
  expect((await jobOf(task, 'failed')).error.message).toContain('taken back');

  const executed = await site.reaches((await site.tasks.execute(task.documentId)).id, 'failed');
  expect(executed.error.message).toContain('uses {{entry}}');
  expect(smtp.mails).toEqual([]);
});

test('a list is read as people write it, and each address gets a mail of its own', async () => {
  await notify({
    to: 'Ann <ann@example.com>, bob@example.com;\r\n\n ANN@example.com \ncy@example.com',
    text: '{{recipient.name}} {{recipient.email}}',
  });
  expect(smtp.mails.map(({ to, text }) => `${to.value.length} ${text.trim()}`).sort()).toEqual([
    '1 Ann ann@example.com',
    '1 bob@example.com',
    '1 cy@example.com',
  ]);
});

test("a role's active users are mailed, and an unknown role is named", async () => {
  const role = await site.strapi.db.query('admin::role').findOne({ where: { name: 'Editor' } });
  const add = (email, more?) =>
    site.strapi
      .service('admin::user')
      .create({ email, firstname: 'Ed', isActive: true, roles: [role.id], ...more });
  await add('ed@example.com');
  await add('invited@example.com', { isActive: false });
  await add('blocked@example.com', { blocked: true });
  await add('other@example.com', { roles: [] });

  await notify({ role: ' editor', subject: 'For {{recipient.firstname}}' });
  expect(smtp.mails).toMatchObject([{ recipients: ['ed@example.com'], subject: 'For Ed' }]);
  expect((await notify({ role: 'Editors' }, 'failed')).error.message).toMatch(
    /no admin role "Editors": the roles are .*Author/,
  );
});

test('of a collection, drafts, unmatched, repeated and broken addresses are left out', async () => {
  const emails = [
    'ann@example.com',
    ' Ann@Example.com ',
    'bob@example.com ',
    null,
    'nobody',
    'cy@example.com, eve@example.com',
    'cy@example.com\r\nBcc: eve@example.com',
  ];
  await setSubscribers(site.strapi, [
    { email: 'bob@example.com', list: 'offers' },
    { email: 'offers@example.com', list: 'offers' },
    { email: 'draft@example.com', list: 'news', published_at: null },
    ...emails.map((email) => ({ email, list: 'news' })),
  ]);
  const params = { contentType: SUBSCRIBER, filters: { list: 'news' } };
  const { result, log } = await notify(params);
  expect(smtp.recipients()).toEqual(['ann@example.com', 'bob@example.com']);
  expect(result).toMatchObject({ sent: 2, duplicates: 1, invalid: 4 });
  expect(log).toHaveLength(4);
  expect(await site.tasks.preview('core::notify', { ...MAIL, ...params })).toMatchObject({
    total: 7,
    items: expect.arrayContaining([{ label: 'ann@example.com' }]),
  });
});

test('an address gets one mail, however its entries spell it', async () => {
  const spellings = [
    ['Ann <ann@example.com>', 'ann@example.com', '"Lee, Ann" <ANN@example.com>'],
    ['bob@example.com', 'bob@example.com\t'],
    ['cy@example.com;', '<cy@example.com>'],
    ['dee@BÜCHER.example', 'dee@bücher.example'],
  ];
  await setSubscribers(
    site.strapi,
    spellings.flat().map((email) => ({ email })),
  );
  const { result } = await notify({ contentType: SUBSCRIBER });
  expect(smtp.recipients().map((address) => address.split('@')[0])).toEqual([
    'ann',
    'bob',
    'cy',
    'dee',
  ]);
  expect(result).toMatchObject({ sent: 4, duplicates: 5 });
});

test('a localized collection is read in all its locales, across pages', async () => {
  await site.strapi.plugin('i18n').service('locales').create({ code: 'de', name: 'German' });
  const body = 'a recipient';
  for (const n of [1, 2]) {
    const { documentId } = await publish({ title: `en-${n}@example.com`, body });
    const data = { title: `de-${n}@example.com`, body };
    await site.strapi
      .documents(ARTICLE)
      .update({ documentId, locale: 'de', data, status: 'published' });
  }
  // So long that a page holds three.
  const text = 'word '.repeat(150_000);
  await notify({ contentType: ARTICLE, field: 'title', filters: { body }, text });
  expect(smtp.recipients().join()).toBe(
    'de-1@example.com,de-2@example.com,en-1@example.com,en-2@example.com',
  );
});

test("a site's task mails that site's subscribers alone", async () => {
  await setSubscribers(site.strapi, []);
  for (const slug of ['shop', 'blog']) {
    const status = 'published';
    const owner = await site.strapi.documents(sites.contentType).create({ data: { slug }, status });
    const data = { email: `${slug}@example.com`, site: owner.documentId };
    await site.strapi.documents(SUBSCRIBER).create({ data, status });
  }
  await notify({ contentType: SUBSCRIBER }, 'succeeded', { site: 'shop' });
  expect(smtp.recipients()).toEqual(['shop@example.com']);
  expect(await site.tasks.counts({ site: 'shop', queue: 'mail' })).toMatchObject({ succeeded: 1 });
});

test('one bar follows the delivery, and a cancel stops the rest', async () => {
  await setSubscribers(site.strapi, 60);
  const gate = Promise.withResolvers();
  let offered = 0;
  smtp.onRecipient = () => (++offered > 20 ? gate.promise : undefined);
  const { id } = await enqueue({ contentType: SUBSCRIBER });
  await eventually(async () =>
    expect(await site.tasks.getJob(id)).toMatchObject({
      state: 'running',
      progress: { done: 20, total: 60 },
    }),
  );
  await site.tasks.cancel(id);
  await site.reaches(id, 'cancelled');
  await site.counted('core::notification', { waiting: 0, running: 0, cancelled: 40 });
  gate.resolve();
  expect(smtp.mails).toHaveLength(20);
});

test.each([
  ['goes on at Start', 'succeeded'],
  ['can be cancelled meanwhile', 'cancelled'],
])('a send is given back at a Stop, and %s', async (_, state) => {
  const isCancelled = state === 'cancelled';
  await setSubscribers(site.strapi, 3);
  await site.tasks.pause('mail');
  const before = await site.tasks.counts({ taskClass: 'core::notification' });
  const { id } = await enqueue({ contentType: SUBSCRIBER });
  await site.counted('core::notification', { waiting: 3 });
  await site.tasks.stopEverywhere();
  await site.reaches(id, 'waiting');

  if (isCancelled) await site.tasks.cancel(id);
  await site.tasks.resume('mail');
  await site.tasks.startEverywhere();
  await site.reaches(id, state);
  await site.counted('core::notification', { [state]: before[state] + 3 });
  expect(smtp.mails).toHaveLength(isCancelled ? 0 : 3);
});

test('the report of core::expireddocs arrives by mail', async () => {
  await publish({ title: 'Stale offer', body: 'expired' });
  const { id } = await site.tasks.enqueue('core::expireddocs', {
    contentType: ARTICLE,
    dateField: 'createdAt',
    filters: { body: 'expired' },
    to: 'Ops <ops@example.com>',
  });
  await site.reaches(id, 'succeeded');
  expect(await smtp.received(1)).toMatchObject([
    { recipients: ['ops@example.com'], text: expect.stringMatching(/Stale offer.*: expired/) },
  ]);
});

test('a send that the server refuses for everyone fails', async () => {
  smtp.onRecipient = () => 550;
  const job = await notify({ to: ['ann@example.com', 'bob@example.com'] }, 'failed');
  expect(job.error.message).toContain('No mail was accepted');
});
