import { beforeAll, describe, expect, test } from 'vitest';
import { useSite } from '../support/use-site.mts';
import {
  ACTIONS,
  adminWith,
  ARTICLE,
  caller,
  logIn,
  pluginPermissions,
  roleWith,
  superAdmin,
} from './callers';

const site = useSite({
  config: {
    sites: [
      { key: 'shop', name: 'Shop' },
      { key: 'blog', name: 'Blog' },
    ],
  },
});

const newTask = { name: 'A task', taskClass: 'app::harmless', site: 'shop' };
const inForm = ['read-tasks', 'edit-tasks'];

// Method, path, the permissions of which one opens it, what a role gets that holds them all but
// only for the blog, and a valid body. Whatever a request names belongs to the shop.
const routes = [
  ['GET', 'tasks', ['read-tasks'], 200],
  ['POST', 'tasks', ['edit-tasks'], 403, newTask],
  ['GET', 'tasks/:documentId', ['read-tasks'], 404],
  ['PUT', 'tasks/:documentId', ['edit-tasks'], 404, { name: 'Renamed' }],
  ['DELETE', 'tasks/:documentId', ['edit-tasks'], 404],
  ['POST', 'tasks/:documentId/execute', ['execute-tasks'], 404],
  ['GET', 'held-tasks', ['read-tasks'], 200],
  ['POST', 'held-tasks/release', [], 403],
  ['POST', 'forecast', inForm, 200, { schedule: { cron: '@daily' } }],
  ['POST', 'preview', ['edit-tasks'], 403, { taskClass: 'app::harmless', site: 'shop' }],
  ['GET', 'content-types', inForm, 200],
  // It also takes the right to read those entries, which none of these roles has.
  ['GET', `documents?contentType=${ARTICLE}`, [], 403],
  ['GET', 'jobs', ['read-jobs'], 200],
  ['POST', 'jobs/retry', ['manage-jobs'], 200, { state: 'failed' }],
  ['POST', 'jobs/cancel', ['manage-jobs'], 200, { state: 'waiting' }],
  ['GET', 'jobs/:id', ['read-jobs'], 404],
  ['POST', 'jobs/:id/retry', ['manage-jobs'], 404],
  ['POST', 'jobs/:id/cancel', ['manage-jobs'], 404],
  ['POST', 'queues/:name/pause', ['manage-jobs'], 403],
  ['POST', 'queues/:name/resume', ['manage-jobs'], 403],
  ['GET', 'activity', ['read-jobs'], 200],
  ['GET', 'capacity', ['read-jobs'], 200],
  ['GET', 'timeline', ['read-tasks'], 200],
  ['GET', 'runner', ACTIONS, 200],
  ['POST', 'runner/run-due', ['control-runner'], 403, { site: 'shop' }],
  ['POST', 'runner/stop', ['control-runner'], 403],
  ['POST', 'runner/start', ['control-runner'], 403],
  ['POST', 'runner/restart', ['control-runner'], 403],
  ['GET', 'settings', ['edit-settings'], 403],
  ['PUT', 'settings', ['edit-settings'], 403, { failureDays: 30 }],
  ['GET', 'feed-url', [], 403],
  ['POST', 'feed-url', [], 403],
  ['DELETE', 'feed-url', [], 403],
  ['GET', 'roles', [], 403],
  ['PUT', 'roles/:id', [], 403, { sites: ['shop'] }],
  ['GET', 'reach', ACTIONS, 200],
  ['GET', 'sites', ACTIONS, 200],
  ['GET', 'classes', [...inForm, 'read-jobs'], 200],
].map(([method, path, openedBy, limited, body]) => ({ method, path, openedBy, limited, body }));

const as = {};

beforeAll(async () => {
  site.tasks.define({
    name: 'app::harmless',
    permissions: () => [],
    preview: () => ({ items: [], total: 0 }),
    run: () => 'done',
  });
  as.anonymous = caller(site);
  as.nobody = await adminWith(site, []);
  as.superAdmin = await superAdmin(site);
  as.limited = await logIn(site, [await roleWith(site, pluginPermissions(...ACTIONS), ['blog'])]);
  for (const action of ACTIONS) as[action] = await adminWith(site, pluginPermissions(action));
});

/** Makes what a path names. */
async function urlOf(path) {
  if (path.includes(':documentId')) {
    return path.replace(':documentId', (await site.tasks.createTask(newTask)).documentId);
  }
  if (path.startsWith('jobs/:id')) {
    const later = { runAt: Date.now() + 600_000, site: 'shop' };
    const { id } = await site.tasks.enqueue('app::harmless', {}, later);
    if (path.endsWith('retry')) await site.tasks.cancel(id);
    return path.replace(':id', id);
  }
  if (path === 'roles/:id') return `roles/${await roleWith(site, [])}`;
  return path.replace(':name', 'unused');
}

test("the table lists every one of the panel's routes, and all are admin routes", () => {
  const { type, routes: registered } = site.strapi.plugin('task-manager').routes.admin;
  expect(type).toBe('admin');
  expect(registered.map(({ method, path }) => `${method} ${path}`)).toEqual(
    routes.map(({ method, path }) => `${method} /${path.split('?')[0]}`),
  );
});

describe.for(routes)('$method $path', ({ method, path, openedBy, limited, body }) => {
  const success = method === 'POST' && path === 'tasks' ? 201 : 200;

  test('answers each role as its permissions and sites say', async () => {
    const statuses = {};
    for (const [role, request] of Object.entries(as)) {
      statuses[role] = (await request(method, await urlOf(path), body)).status;
    }
    expect(statuses).toEqual({
      anonymous: 401,
      nobody: 403,
      superAdmin: success,
      limited,
      ...Object.fromEntries(
        ACTIONS.map((action) => [action, openedBy.includes(action) ? success : 403]),
      ),
    });
  });

  test('authorizes before it validates or looks anything up', async () => {
    const nonsense = [method, `${path}?page=none`, { site: 7, taskClass: [] }];
    expect((await as.anonymous(...nonsense)).status).toBe(401);
    expect((await as.nobody(...nonsense)).status).toBe(403);
  });
});

test.for(routes.filter(({ path }) => /:(id|documentId)/.test(path)))(
  '$method $path answers 404 for an unknown id',
  async ({ method, path, body }) => {
    expect((await as.superAdmin(method, path.replace(/:\w+/, 'unknown'), body)).status).toBe(404);
  },
);

describe('the content types', () => {
  const uids = ['plugin::task-manager.scheduled-task', 'plugin::task-manager.job'];

  test('are closed to the content API, even with a full-access token', async () => {
    const { data } = await as.superAdmin('POST', '/admin/api-tokens', {
      name: 'Everything',
      type: 'full-access',
      lifespan: null,
    });
    const request = caller(site, data.accessKey);
    expect((await request('GET', '/api/notes')).status).toBe(200);

    for (const name of ['scheduled-tasks', 'jobs', 'tasks']) {
      expect((await request('GET', `/api/${name}`)).status).toBe(404);
      expect((await request('GET', `/api/task-manager/${name}`)).status).toBe(404);
    }
    expect((await request('GET', 'tasks')).status).toBe(401);
  });

  test('are absent from the Content Manager', async () => {
    const { data } = await as.superAdmin('GET', '/content-manager/init');
    const shown = data.contentTypes.filter((type) => type.isDisplayed).map(({ uid }) => uid);
    expect(shown).toContain('api::article.article');
    for (const uid of uids) {
      expect(site.strapi.contentTypes).toHaveProperty([uid]);
      expect(shown).not.toContain(uid);
      const url = `/content-manager/collection-types/${uid}`;
      expect((await as['read-tasks']('GET', url)).status).toBe(403);
      expect((await as.superAdmin('POST', url, {})).status).toBe(403);
    }
  });
});
