import { beforeAll, describe, expect, test } from 'vitest';
import article from '../site/src/api/article/content-types/article/schema.json';
import { plugin } from '../support/site.mts';
import { useSite } from '../support/use-site.mts';
import { ACTIONS, adminWith, ARTICLE, caller, pluginPermissions, superAdmin } from './callers';

const { z } = plugin;
const site = useSite();

const manageTasks = pluginPermissions(...ACTIONS);
const onArticles = (action, properties, conditions = []) => ({
  action: `plugin::content-manager.explorer.${action}`,
  subject: ARTICLE,
  properties: { locales: ['en', 'nl'], ...properties },
  conditions,
});
// All of the test site's article but its title.
const OTHER_FIELDS = Object.keys(article.attributes).filter((name) => name !== 'title');
const read = (properties = {}, conditions = []) =>
  onArticles('read', { fields: ['title', ...OTHER_FIELDS], ...properties }, conditions);

const harmless = { taskClass: 'app::harmless' };
const reading = { taskClass: 'app::reads' };
const publishing = {
  taskClass: 'core::publish',
  params: { contentType: ARTICLE, documentId: 'a' },
};
const triggeredBy = (contentType) => ({ triggers: [{ contentType, events: ['create'] }] });

let root;
let limited;

beforeAll(async () => {
  await site.strapi.plugin('i18n').service('locales').create({ code: 'nl', name: 'Dutch' });
  const run = () => 'done';
  site.tasks.define({ name: 'app::harmless', permissions: () => [], run });
  site.tasks.define({ name: 'app::undeclared', run });
  site.tasks.define({
    name: 'app::reads',
    permissions: () => [{ action: 'plugin::content-manager.explorer.read', subject: ARTICLE }],
    run,
  });
  root = await superAdmin(site);
  limited = await adminWith(site, manageTasks);
});

/** The statuses of creating such a task, and of editing, executing and deleting one. */
async function attempts(request, task) {
  const url = `tasks/${(await site.tasks.createTask(task)).documentId}`;
  return [
    (await request('POST', 'tasks', task)).status,
    (await request('PUT', url, { enabled: true })).status,
    (await request('POST', `${url}/execute`)).status,
    (await request('DELETE', url)).status,
  ];
}
const ALLOWED = [201, 200, 200, 200];
const REFUSED = [403, 403, 403, 403];

describe('reading a content type, for a class and for a trigger,', () => {
  test.for([
    ['every field in every locale', true, [[read()]]],
    [
      'two roles that add up',
      true,
      [[read({ fields: ['title'] })], [read({ fields: OTHER_FIELDS })]],
    ],
    ['no permission', false, []],
    ['another action', false, [[onArticles('delete')]]],
    ['some fields', false, [[read({ fields: ['title'] })]]],
    ['some locales', false, [[read({ locales: ['en'] })]]],
    ['own entries only', false, [[read({}, ['admin::is-creator'])]]],
    [
      'all fields in one locale, some in the other',
      false,
      [[read({ locales: ['en'] })], [read({ fields: ['title'] })]],
    ],
  ])('with %s is covered: %s', async ([, isCovered, roles]) => {
    const request = await adminWith(site, manageTasks, ...roles);
    expect(await attempts(request, reading)).toEqual(isCovered ? ALLOWED : REFUSED);

    const { status } = await request('POST', 'tasks', { ...harmless, ...triggeredBy(ARTICLE) });
    expect(status).toBe(isCovered ? 201 : 403);
    const { data: offered } = await request('GET', 'content-types');
    expect(offered.map(({ uid }) => uid)).toEqual(isCovered ? [ARTICLE] : []);
  });
});

test('core::publish needs the right to publish that content type', async () => {
  const publisher = await adminWith(site, [...manageTasks, onArticles('publish')]);
  expect(await attempts(publisher, publishing)).toEqual(ALLOWED);
  expect(await attempts(limited, publishing)).toEqual(REFUSED);
});

test('a class that declares no permissions is for Super Admins', async () => {
  const task = { taskClass: 'app::undeclared' };
  expect(await attempts(limited, task)).toEqual(REFUSED);
  expect(await attempts(root, task)).toEqual(ALLOWED);
});

test("a Super Admin's token has only the permissions that were ticked for it", async () => {
  const { data } = await root('POST', '/admin/admin-tokens', {
    name: 'Deployment',
    lifespan: null,
    adminPermissions: manageTasks,
  });
  const request = caller(site, data.accessKey);
  expect(await attempts(request, harmless)).toEqual(ALLOWED);
  expect(await attempts(request, publishing)).toEqual(REFUSED);
  expect((await request('POST', 'held-tasks/release')).status).toBe(403);
});

test('an edit needs the rights for the task as it is, and as it will be', async () => {
  const edit = async (task, changes) =>
    (await limited('PUT', `tasks/${(await site.tasks.createTask(task)).documentId}`, changes))
      .status;

  expect(await edit(harmless, { name: 'Mine' })).toBe(200);
  expect(await edit(harmless, publishing)).toBe(403);
  expect(await edit(harmless, triggeredBy(ARTICLE))).toBe(403);
  expect(await edit(publishing, { ...harmless, params: {} })).toBe(403);
  expect(await edit({ ...harmless, ...triggeredBy(ARTICLE) }, { triggers: [] })).toBe(403);
});

test("a class's permissions are checked before the rest of the task", async () => {
  expect((await limited('POST', 'tasks', { ...reading, schedule: 7, what: 1 })).status).toBe(403);
});

test('a trigger on media needs access to the whole Media Library', async () => {
  const task = { ...harmless, ...triggeredBy('plugin::upload.file') };
  const create = async (conditions) => {
    const request = await adminWith(site, [
      ...manageTasks,
      { action: 'plugin::upload.read', conditions },
    ]);
    return (await request('POST', 'tasks', task)).status;
  };
  expect(await create([])).toBe(201);
  expect(await create(['admin::is-creator'])).toBe(403);
});

test('a task says whether the caller may use it', async () => {
  const permitted = async (task) =>
    (await limited('GET', `tasks/${(await site.tasks.createTask(task)).documentId}`)).data
      .permitted;
  expect(await permitted(harmless)).toBe(true);
  expect(await permitted(reading)).toBe(false);
});

test('a task with a secret stays usable, and the secret is in no reply', async () => {
  const taskClass = site.define({
    params: z.object({ hook: z.url().meta({ secret: true }) }),
    permissions: () => [],
    run: () => 'done',
  });
  const created = await limited('POST', 'tasks', {
    taskClass,
    params: { hook: 'https://example.com/hunter2' },
  });
  const url = `tasks/${created.data.documentId}`;
  const renamed = await limited('PUT', url, { name: 'Renamed' });
  const executed = await limited('POST', `${url}/execute`);
  expect([renamed.status, executed.status]).toEqual([200, 200]);
  await site.reaches(executed.data.id, 'succeeded');

  const job = await limited('GET', `jobs/${executed.data.id}`);
  for (const { text } of [created, renamed, job, await limited('GET', url)]) {
    expect(text).toContain('"hook"');
    expect(text).not.toContain('hunter2');
  }
});

test('a filter through a relation needs read permission on what it leads to', async () => {
  const reader = await adminWith(site, [...manageTasks, read()]);
  async function statuses(filters) {
    const exporting = { taskClass: 'core::export', params: { contentType: ARTICLE, filters } };
    const triggers = [{ contentType: ARTICLE, events: ['delete'], filters }];
    return [
      (await reader('POST', 'tasks', { ...harmless, triggers })).status,
      (await reader('POST', 'tasks', exporting)).status,
      (await reader('POST', 'preview', exporting)).status,
    ];
  }
  expect(await statuses({ title: 'A', site: { documentId: 'a' } })).toEqual([201, 201, 200]);
  expect(await statuses({ $or: [{ site: { title: 'A' } }] })).toEqual([403, 403, 403]);
  expect(await statuses({ $not: { createdBy: { firstname: 'A' } } })).toEqual([403, 403, 403]);
});

describe('what quotes an entry', () => {
  const TITLE = 'Merger';
  const seenIn = (request, urls) =>
    Array.fromAsync(urls, async (url) => (await request('GET', url)).text.includes(TITLE));
  let reader;
  beforeAll(async () => {
    reader = await adminWith(site, [...pluginPermissions('read-tasks', 'read-jobs'), read()]);
  });

  test("in a job's log or error is for those who may read it", async () => {
    const taskClass = site.define({
      params: z.object({ hook: z.url().meta({ secret: true }) }),
      maxAttempts: 1,
      permissions: () => [{ action: 'plugin::content-manager.explorer.delete', subject: ARTICLE }],
      run({ log }) {
        log.info(TITLE);
        throw new Error(TITLE);
      },
    });
    const params = { hook: 'https://example.com' };
    const { documentId } = await site.tasks.createTask({ taskClass, params });
    const { id } = await site.tasks.execute(documentId);
    await site.reaches(id, 'failed');

    const urls = [`jobs/${id}`, `jobs?taskId=${documentId}`, `tasks/${documentId}`];
    expect(await seenIn(reader, urls)).toEqual([true, true, true]);
    expect(await seenIn(limited, urls)).toEqual([false, false, false]);
    expect((await limited('GET', urls[0])).data).toMatchObject({
      state: 'failed',
      permitted: false,
      isWithheld: true,
    });
    expect((await root('GET', urls[0])).data.permitted).toBe(true);
  });

  test('in the result of a job that it triggered is too, whatever the class declares', async () => {
    const taskClass = site.define({ permissions: () => [], run: () => TITLE });
    await site.tasks.createTask({ taskClass, ...triggeredBy(ARTICLE) });
    await site.strapi.documents(ARTICLE).create({ data: { title: TITLE } });
    await site.counted(taskClass, { succeeded: 1 });
    const [{ id }] = (await site.tasks.listJobs({ taskClass })).results;
    expect(await seenIn(reader, [`jobs/${id}`])).toEqual([true]);
    expect(await seenIn(limited, [`jobs/${id}`])).toEqual([false]);
  });

  test('in a job of a class that declares no permissions is for Super Admins', async () => {
    const { id } = await site.tasks.enqueue(site.define({ run: () => TITLE }));
    await site.reaches(id, 'succeeded');
    expect(await seenIn(root, [`jobs/${id}`])).toEqual([true]);
    expect(await seenIn(reader, [`jobs/${id}`])).toEqual([false]);
  });

  test('in the name of a scheduled publish is too, and a search does not spell it out', async () => {
    const { documentId } = await site.strapi.documents(ARTICLE).create({ data: { title: TITLE } });
    const publish = new Date(Date.now() + 600_000);
    await root('PUT', `publishing/${ARTICLE}`, { documentIds: [documentId], publish });
    const [task] = (await root('GET', `tasks?search=${TITLE}`)).data;
    expect((await limited('GET', `tasks?search=${TITLE}`)).meta.pagination.total).toBe(0);

    const urls = ['tasks?search=core::publish', `tasks/${task.documentId}`, 'timeline'];
    expect(await seenIn(reader, urls)).toEqual([true, true, true]);
    expect(await seenIn(limited, urls)).toEqual([false, false, false]);
  });
});
