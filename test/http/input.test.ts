import { beforeAll, expect, test } from 'vitest';
import { useSite } from '../support/use-site.mts';
import { adminWith, pluginPermissions, superAdmin } from './callers';

const site = useSite({
  config: {
    runner: 'external',
    sites: { contentType: 'api::site.site', key: 'slug', name: 'title' },
  },
});

const task = { taskClass: 'app::anything' };
let root;

beforeAll(async () => {
  site.tasks.define({ name: 'app::anything', run: () => 'done' });
  await site.strapi.documents('api::site.site').create({ data: { slug: 'shop', title: 'Shop' } });
  root = await superAdmin(site);
});

const faults = ({ status, error }) => [
  status,
  ...error.details.errors.map(({ path }) => path.join('.')),
];

test.for([
  ['no class', { taskClass: undefined }, 'taskClass'],
  ['an unknown class', { taskClass: 'app::unknown' }, 'taskClass'],
  ['an unknown site', { site: 'nowhere' }, 'site'],
  ['a bad cron line', { schedule: { cron: '0 25 * * *' } }, 'schedule.cron'],
  [
    'a trigger on admins',
    { triggers: [{ contentType: 'admin::user', events: ['create'] }] },
    'triggers.0.contentType',
  ],
  ['a parameter that names tokens', { params: { from: ['admin::api-token'] } }, 'params.from.0'],
  ['a key', { key: 'declared-in-code' }, ''],
  ['a misspelt field', { timezone: 'UTC' }, ''],
])('a task with %s is refused at that field', async ([, fields, path]) => {
  expect(faults(await root('POST', 'tasks', { ...task, ...fields }))).toEqual([400, path]);
});

test.for([
  ['tasks?pageSize=101', 'pageSize'],
  ['tasks?page=0', 'page'],
  ['tasks?site[$ne]=shop', 'site'],
  ['jobs?state=done', 'state'],
])('GET %s is refused', async ([url, path]) => {
  expect(faults(await root('GET', url))).toEqual([400, path]);
});

test('a task declared in code can be disabled, but not changed or deleted', async () => {
  const url = `tasks/${(await site.tasks.schedule({ ...task, key: 'ours' })).documentId}`;
  expect(faults(await root('PUT', url, { enabled: false, name: 'Mine' }))).toEqual([400, 'name']);
  expect((await root('DELETE', url)).status).toBe(400);
  expect((await root('PUT', url, { enabled: false })).data.enabled).toBe(false);
  await site.tasks.unschedule('ours');
});

test('a list is filtered by site, where an empty one means Global, and is paged', async () => {
  await root('POST', 'tasks', { ...task, name: 'Of the shop', site: 'shop' });
  await root('POST', 'tasks', { ...task, name: 'Of no site' });
  const names = async (query) => (await root('GET', `tasks?${query}`)).data.map(({ name }) => name);

  expect(await names('site=shop')).toEqual(['Of the shop']);
  expect(await names('site=')).toEqual(['Of no site']);
  const { data, meta } = await root('GET', 'tasks?pageSize=1&page=2');
  expect(data).toHaveLength(1);
  expect(meta.pagination).toEqual({ page: 2, pageSize: 1, pageCount: 2, total: 2 });
});

test("a job list names a job's task only to those who may read tasks", async () => {
  const { documentId } = await site.tasks.createTask({ ...task, name: 'Named' });
  await site.reaches((await site.tasks.execute(documentId)).id, 'succeeded');
  const url = `jobs?taskId=${documentId}`;
  const jobReader = await adminWith(site, pluginPermissions('read-jobs'));

  expect((await root('GET', url)).data).toMatchObject([{ taskName: 'Named' }]);
  expect((await jobReader('GET', url)).data).toMatchObject([{ taskName: null }]);
  await site.tasks.deleteTask(documentId);
});

test('there is no timer to restart under the external runner', async () => {
  expect((await root('POST', 'runner/restart')).status).toBe(400);
  expect((await site.tasks.runnerStatus()).running).toBe(false);
});
