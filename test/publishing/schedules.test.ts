import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { adminWith, caller, logIn, superAdmin } from '../http/callers';
import { eventually } from '../support/use-site.mts';
import { ARTICLE, useContent } from '../task-classes/content';

const { site, articles, article, titles } = useContent();
const HOMEPAGE = 'api::homepage.homepage';
const tomorrow = (minutes = 0) => new Date(Date.now() + (1440 + minutes) * 60_000).toISOString();
const may = (action, locales, conditions = []) => ({
  action: `plugin::content-manager.explorer.${action}`,
  subject: ARTICLE,
  properties: { locales, ...(action === 'read' && { fields: ['title'] }) },
  conditions,
});

let admin;
beforeAll(async () => void (admin = await superAdmin(site)));

const change = (documentIds, body, { as = admin, type = ARTICLE } = {}) =>
  as('PUT', `publishing/${type}`, { documentIds: [documentIds].flat(), ...body });
const look = (documentIds, { as = admin, locale = 'en' } = {}) =>
  as('GET', `publishing/${ARTICLE}?documentIds=${documentIds}&locale=${locale}`);
const schedules = async (...args) => (await look(...args)).data.schedules;

async function tasksFor(documentId) {
  const { results } = await site.tasks.listTasks({ pageSize: 1000 });
  return results.filter(({ params }) => params.documentId === documentId);
}

/** As if two days had passed for this document's schedules, with no instance looking. */
const afterDowntime = (documentId, filter = () => true) =>
  site.strapi.db.transaction(async () => {
    for (const task of (await tasksFor(documentId)).filter(filter)) {
      const at = new Date(task.nextRunAt.getTime() - 2 * 86_400_000);
      await site.tasks.updateTask(task.documentId, { schedule: { at } });
    }
  });

function recordEvents() {
  const events = [];
  const stop = site.strapi.eventHub.subscribe(async (name) => void events.push(name));
  onTestFinished(stop);
  return () => events.filter((name) => name.endsWith('publish'));
}

test('an editor with no Task Manager permission schedules the German draft alone', async () => {
  const editor = await adminWith(site, [may('read', ['en', 'de']), may('publish', ['de'])]);
  const documentId = await article('Hello');
  await articles().update({ documentId, locale: 'de', data: { title: 'Hallo' } });
  const publish = tomorrow();
  const body = { locale: 'de', publish, timeZone: 'Europe/Berlin' };
  expect((await change(documentId, body, { as: editor })).status).toBe(200);

  expect((await look(documentId, { as: editor })).data).toEqual({ schedules: [], permitted: [] });
  expect((await look(documentId, { as: editor, locale: 'de' })).data).toEqual({
    schedules: [{ documentId, action: 'publish', at: publish, state: 'scheduled', error: null }],
    permitted: [documentId],
  });
  expect(await tasksFor(documentId)).toMatchObject([
    { name: 'Publish "Hallo" (de)', declared: false, params: { scheduledBy: expect.any(Number) } },
  ]);

  await afterDowntime(documentId);
  await eventually(async () => expect(await tasksFor(documentId)).toEqual([]));
  expect(await titles('published')).toEqual(['Hallo']);
});

describe('is refused', () => {
  test('without a login, to an Author, and in a locale that the editor may not publish', async () => {
    const documentId = await article('Hello');
    const { id } = await site.strapi.service('admin::role').findOne({ code: 'strapi-author' });
    const german = await adminWith(site, [may('read', ['en']), may('publish', ['de'])]);
    const statuses = [];
    for (const as of [caller(site), await logIn(site, [id]), german]) {
      statuses.push((await change(documentId, { publish: tomorrow() }, { as })).status);
    }
    expect(statuses).toEqual([401, 403, 403]);
    expect(await tasksFor(documentId)).toEqual([]);
  });

  test("for a whole bulk, if one entry is someone else's", async () => {
    const own = ['admin::is-creator'];
    const as = await adminWith(site, [may('read', ['en'], own), may('publish', ['en'], own)]);
    const createdBy = (await as('GET', '/admin/users/me')).data.id;
    const [mine, theirs] = [await article('Mine', { createdBy }), await article('Theirs')];
    await change(theirs, { unpublish: tomorrow() });

    expect((await change([mine, theirs], { publish: tomorrow() }, { as })).status).toBe(403);
    expect((await change(theirs, { unpublish: null }, { as })).status).toBe(403);
    expect(await schedules([mine, theirs], { as })).toEqual([]);
    expect((await change(mine, { publish: tomorrow() }, { as })).status).toBe(200);
  });

  test('for a time that has passed, that has no offset, or that both actions share', async () => {
    const [documentId, at] = [await article('Hello'), tomorrow()];
    const bodies = [
      { publish: new Date(Date.now() - 1000).toISOString() },
      { publish: '2099-01-01T09:00:00' },
      { publish: at, unpublish: at },
    ];
    const replies = await Array.fromAsync(bodies, (body) => change(documentId, body));
    expect(replies.map(({ error }) => error.message)).toEqual([
      'publish: Choose a time in the future',
      'publish: Expected a time such as 2027-03-01T09:00:00+01:00',
      'Publish and unpublish cannot be at the same time',
    ]);
    expect(await tasksFor(documentId)).toEqual([]);
  });
});

describe('once its editor', () => {
  const users = () => site.strapi.db.query('admin::user');

  async function scheduledByEditor(action) {
    const as = await adminWith(site, [may('read', ['en']), may('publish', ['en'])]);
    const documentId = await article('Hello');
    if (action === 'unpublish') await articles().publish({ documentId });
    await change(documentId, { [action]: tomorrow() }, { as });
    return { documentId, where: { id: (await as('GET', '/admin/users/me')).data.id } };
  }

  test.each([
    ['has lost the role', (where) => users().update({ where, data: { roles: [] } })],
    ['is deactivated', (where) => users().update({ where, data: { isActive: false } })],
    ['is deleted', (where) => users().delete({ where })],
  ])('%s, a publish fails and says why', async (_, revoke) => {
    const { documentId, where } = await scheduledByEditor('publish');
    await revoke(where);
    await afterDowntime(documentId);
    const failed = { state: 'failed', error: expect.stringContaining('may no longer publish') };
    await eventually(async () => expect(await schedules(documentId)).toMatchObject([failed]));
    expect(await titles('published')).toEqual([]);
  });

  test('is deleted, an unpublish still goes ahead', async () => {
    const { documentId, where } = await scheduledByEditor('unpublish');
    await users().delete({ where });
    await afterDowntime(documentId);
    await eventually(async () => expect(await titles('published')).toEqual([]));
  });

  test('has stayed behind on the site that it was imported from, a publish goes ahead', async () => {
    const { documentId, where } = await scheduledByEditor('publish');
    await users().delete({ where });
    const [{ key }] = await tasksFor(documentId);
    const rows = site.strapi.db.getConnection('task_manager_tasks');
    await rows.where({ key }).update({ installation: 'another' });
    await afterDowntime(documentId);
    await eventually(async () => expect(await titles('published')).toEqual(['Hello']));
  });
});

test('moving a schedule also takes back the job that its old time has made', async () => {
  const documentId = await article('Hello');
  await change(documentId, { publish: tomorrow() });
  await site.tasks.pause('publishing');
  onTestFinished(() => site.tasks.resume('publishing'));
  await afterDowntime(documentId);
  await site.counted('core::publish', { waiting: 1 });

  const publish = tomorrow(5);
  await change(documentId, { publish });
  await site.counted('core::publish', { waiting: 0 });
  expect(await schedules(documentId)).toMatchObject([{ at: publish, state: 'scheduled' }]);
  await change(documentId, { publish: null });
  expect(await tasksFor(documentId)).toEqual([]);
});

test('a failure stays visible and names the field, until it is scheduled anew', async () => {
  const documentId = await article('Hello');
  await change(documentId, { publish: tomorrow() });
  await articles().update({ documentId, data: { title: null } });
  await afterDowntime(documentId);
  await eventually(async () =>
    expect(await schedules(documentId)).toMatchObject([
      { state: 'failed', error: 'title is required' },
    ]),
  );
  await change(documentId, { publish: tomorrow() });
  expect(await schedules(documentId)).toMatchObject([{ state: 'scheduled', error: null }]);
});

test("deleting an entry cancels its schedules, and not another locale's", async () => {
  const documentId = await article('Hello');
  await articles().update({ documentId, locale: 'de', data: { title: 'Hallo' } });
  for (const locale of ['en', 'de']) {
    await change(documentId, { locale, publish: tomorrow(), unpublish: tomorrow(1) });
  }
  await articles().delete({ documentId, fields: ['title'] });
  expect((await tasksFor(documentId)).map(({ params }) => params.locale)).toEqual(['de', 'de']);
  await articles().delete({ documentId, locale: '*' });
  expect(await tasksFor(documentId)).toEqual([]);
});

describe('after downtime', () => {
  test.each([
    ['publish', 'unpublish', 'draft', []],
    ['unpublish', 'publish', 'published', ['Hello']],
  ])('an overdue %s comes before an overdue %s', async (first, second, status, live) => {
    const documentId = await article('Hello', { status });
    await change(documentId, { [first]: tomorrow(), [second]: tomorrow(1) });
    const events = recordEvents();
    await afterDowntime(documentId);
    await eventually(async () => expect(await tasksFor(documentId)).toEqual([]));
    expect(await titles('published')).toEqual(live);
    expect(events()).toEqual([`entry.${first}`, `entry.${second}`]);
  });

  test('the later one waits for an earlier one that starts after it', async () => {
    const documentId = await article('Hello');
    await change(documentId, { publish: tomorrow(), unpublish: tomorrow(1) });
    const [publish] = await tasksFor(documentId);
    // Its job is made first, and is then held up, as by a retry or a busy instance.
    await site.tasks.pause('publishing');
    await afterDowntime(documentId);
    await site.counted('core::unpublish', { waiting: 1 });
    const queued = () =>
      site.strapi.db.getConnection('task_manager_queue').where({ task_id: publish.documentId });
    await queued().update({ run_at: Date.now() + 3_600_000 });
    await site.tasks.resume('publishing');
    await site.counted('core::unpublish', { waiting: 0 });
    await queued().update({ run_at: Date.now() });

    await eventually(async () => expect(await tasksFor(documentId)).toEqual([]));
    expect(await titles('published')).toEqual([]);
  });
});

test('a single type is published, then unpublished, with one event each', async () => {
  const { documentId } = await site.strapi.documents(HOMEPAGE).create({ data: { title: 'Home' } });
  await change(documentId, { publish: tomorrow(), unpublish: tomorrow(1) }, { type: HOMEPAGE });
  const events = recordEvents();
  const live = () => site.strapi.documents(HOMEPAGE).count({ status: 'published' });

  await afterDowntime(documentId, ({ taskClass }) => taskClass === 'core::publish');
  await eventually(async () => expect(await tasksFor(documentId)).toHaveLength(1));
  expect(await live()).toBe(1);
  await afterDowntime(documentId);
  await eventually(() => expect(events()).toEqual(['entry.publish', 'entry.unpublish']));
  expect(await live()).toBe(0);
});

test("a site's publish task leaves another site's document alone", async () => {
  const params = { contentType: ARTICLE, documentId: await article('Blog', { of: 'blog' }) };
  const { id } = await site.tasks.enqueue('core::publish', params, { site: 'shop' });
  expect((await site.reaches(id, 'failed')).error.message).toContain('not of the site "shop"');
});
