import { beforeAll, expect, test } from 'vitest';
import { useSite } from '../support/use-site.mts';
import { ACTIONS, caller, logIn, pluginPermissions, roleWith, superAdmin } from './callers';

const site = useSite({
  config: {
    runner: 'external',
    sites: { contentType: 'api::site.site', key: 'slug', name: 'title' },
  },
});

const KEYS = ['shop', 'blog', null];
const taskClass = 'app::fails';
const everything = pluginPermissions(...ACTIONS);
const addSite = (slug) =>
  site.strapi.documents('api::site.site').create({ data: { slug, title: slug } });
const taskOf = {};
let root;
let shopkeeper;

beforeAll(async () => {
  const run = () => Promise.reject(new Error('No'));
  site.tasks.define({ name: taskClass, maxAttempts: 1, permissions: () => [], run });
  site.tasks.define({ name: 'app::undeclared', maxAttempts: 1, run });
  for (const key of KEYS) {
    if (key) await addSite(key);
    const schedule = { every: 1, unit: 'hour' };
    taskOf[key] = await site.tasks.createTask({
      name: `Of ${key}`,
      taskClass,
      site: key,
      schedule,
    });
    await site.reaches((await site.tasks.execute(taskOf[key].documentId)).id, 'failed');
    await site.tasks.enqueue(
      taskClass,
      {},
      { site: key, queue: `queue-of-${key}`, runAt: Date.now() + 600_000 },
    );
  }
  root = await superAdmin(site);
  shopkeeper = await logIn(site, [await roleWith(site, everything, ['shop'])]);
});

const sitesIn = async (request, url) => (await request('GET', url)).data.map((row) => row.site);

test('lists hold only its own sites, whatever it asks for', async () => {
  expect(await sitesIn(shopkeeper, 'tasks')).toEqual(['shop']);
  expect(await sitesIn(shopkeeper, 'jobs')).toEqual(['shop', 'shop']);
  for (const query of [
    'site=blog',
    'site=',
    `taskId=${taskOf.blog.documentId}`,
    'queue=queue-of-blog',
  ]) {
    expect(await sitesIn(shopkeeper, `jobs?${query}`)).toEqual([]);
    expect(await sitesIn(root, `jobs?${query}`)).not.toEqual([]);
  }
  expect(await sitesIn(shopkeeper, 'tasks?site=')).toEqual([]);
  expect((await shopkeeper('GET', 'jobs?sites[0]=blog')).status).toBe(400);
  expect((await shopkeeper('GET', 'sites')).data).toEqual([{ key: 'shop', name: 'shop' }]);
});

test('charts, queues and the timeline count only its own sites', async () => {
  async function seenBy(request) {
    const { queues } = (await request('GET', 'capacity')).data;
    return {
      failed: (await request('GET', 'activity')).data.total.failed,
      queues: queues.filter(({ name }) => name.startsWith('queue-of')).map(({ name }) => name),
      coming: (await request('GET', 'timeline')).data.total,
    };
  }
  expect(await seenBy(shopkeeper)).toEqual({ failed: 1, queues: ['queue-of-shop'], coming: 1 });
  expect(await seenBy(root)).toMatchObject({ failed: 3, queues: { length: 3 }, coming: 3 });
});

test('it can neither make a task elsewhere nor move one there', async () => {
  const url = `tasks/${taskOf.shop.documentId}`;
  for (const key of ['blog', null]) {
    expect((await shopkeeper('POST', 'tasks', { taskClass, site: key })).status).toBe(403);
    expect((await shopkeeper('PUT', url, { site: key })).status).toBe(403);
    const { documentId } = taskOf[key];
    expect((await shopkeeper('PUT', `tasks/${documentId}`, { site: 'shop' })).status).toBe(404);
    expect(
      (await shopkeeper('POST', 'forecast', { documentId, schedule: { cron: '@daily' } })).status,
    ).toBe(404);
  }
  expect((await shopkeeper('POST', 'tasks', { taskClass })).status).toBe(403);
  expect((await shopkeeper('PUT', url, { description: 'Ours' })).status).toBe(200);
});

test('each role brings its own permissions, on its own sites', async () => {
  const request = await logIn(site, [
    await roleWith(site, []),
    await roleWith(site, pluginPermissions('read-tasks')),
    await roleWith(site, pluginPermissions('edit-tasks', 'read-jobs'), ['shop']),
    await roleWith(site, pluginPermissions('read-jobs'), ['blog']),
  ]);
  const edit = async (key) => (await request('PUT', `tasks/${taskOf[key].documentId}`, {})).status;
  expect(await sitesIn(request, 'tasks')).toHaveLength(3);
  expect(await Array.fromAsync(KEYS, edit)).toEqual([200, 404, 404]);
  expect((await sitesIn(request, 'jobs?state=waiting')).sort()).toEqual(['blog', 'shop']);
});

test("an admin token has its owner's limit", async () => {
  const tokens = ['create', 'read'].map((action) => ({ action: `admin::admin-tokens.${action}` }));
  const owner = await logIn(site, [await roleWith(site, [...everything, ...tokens], ['shop'])]);
  const token = {
    name: 'Script',
    lifespan: null,
    adminPermissions: pluginPermissions('read-tasks'),
  };
  const { data } = await owner('POST', '/admin/admin-tokens', token);
  expect(await sitesIn(caller(site, data.accessKey), 'tasks')).toEqual(['shop']);
});

test('a limit to a site made a moment ago, to none, and its lifting hold at once', async () => {
  const role = await roleWith(site, everything);
  const request = await logIn(site, [role]);
  const limit = async (sites) => (await root('PUT', `roles/${role}`, { sites })).status;
  expect(await limit(['forum'])).toBe(400);

  await addSite('forum');
  await limit(['forum']);
  await request('POST', 'tasks', { taskClass, site: 'forum' });
  expect(await sitesIn(request, 'tasks')).toEqual(['forum']);
  await limit([]);
  expect([...(await sitesIn(request, 'tasks')), ...(await sitesIn(request, 'jobs'))]).toEqual([]);
  await limit(null);
  expect(await sitesIn(request, 'tasks')).toHaveLength(4);

  const { id } = await site.strapi.service('admin::role').getSuperAdmin();
  expect((await root('PUT', `roles/${id}`, { sites: ['shop'] })).status).toBe(404);
});

test('Run ASAP for all sites runs only its own', async () => {
  const schedule = { at: new Date(Date.now() - 1000) };
  const due = await Array.fromAsync(KEYS, (key) =>
    site.tasks.createTask({ taskClass: 'app::undeclared', site: key, schedule }),
  );
  expect((await shopkeeper('POST', 'runner/run-due', {})).data.jobs).toBe(1);
  const isStillDue = async ({ documentId }) =>
    (await site.tasks.findTask(documentId)).nextRunAt !== null;
  expect(await Array.fromAsync(due, isStillDue)).toEqual([false, true, true]);
  await site.counted('app::undeclared', { failed: 1 });
});

test('it retries and cancels only jobs of its own sites, and of work that it may do', async () => {
  await site.tasks.pause('default');
  const [forbidden] = (await site.tasks.listJobs({ taskClass: 'app::undeclared' })).results;
  expect((await shopkeeper('POST', `jobs/${forbidden.id}/retry`)).status).toBe(403);
  const retried = await shopkeeper('POST', 'jobs/retry', { state: 'failed' });
  expect(retried.data).toEqual({ count: 1, refused: 1, cursor: null });
  expect((await shopkeeper('POST', 'jobs/cancel', { state: 'waiting' })).data.count).toBe(2);

  for (const key of ['blog', null]) {
    expect(await site.tasks.counts({ site: key })).toMatchObject({ failed: 1, waiting: 1 });
  }
});

test('Run once for a site refuses a content type whose entries belong to no site', async () => {
  const params = { contentType: 'api::homepage.homepage', documentId: 'a' };
  const body = { taskClass: 'core::publish', params, site: 'shop' };
  const { status, error } = await root('POST', 'run-once', body);
  expect([status, error?.message]).toEqual([400, expect.stringContaining('no site relation')]);
});
