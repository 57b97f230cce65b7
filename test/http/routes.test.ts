import { beforeAll, describe, expect, test } from 'vitest';
import { useSite } from '../support/use-site.mts';
import { ACTIONS, adminWith, caller, pluginPermissions, superAdmin } from './callers';

const site = useSite({ config: { sites: [{ key: 'shop', name: 'Shop' }] } });

const newTask = { name: 'A task', taskClass: 'app::harmless' };

// Method, path, the permissions of which one opens it, and a valid body.
const routes = [
  ['GET', 'tasks', ['read-tasks']],
  ['POST', 'tasks', ['edit-tasks'], newTask],
  ['GET', 'tasks/:documentId', ['read-tasks']],
  ['PUT', 'tasks/:documentId', ['edit-tasks'], { name: 'Renamed' }],
  ['DELETE', 'tasks/:documentId', ['edit-tasks']],
  ['POST', 'tasks/:documentId/execute', ['execute-tasks']],
  ['GET', 'held-tasks', ['read-tasks']],
  ['POST', 'held-tasks/release', []],
  ['GET', 'jobs', ['read-jobs']],
  ['GET', 'jobs/:id', ['read-jobs']],
  ['GET', 'runner', ['read-tasks', 'control-runner']],
  ['POST', 'runner/run-due', ['control-runner'], { site: 'shop' }],
  ['POST', 'runner/restart', ['control-runner']],
  ['GET', 'sites', ['read-tasks', 'read-jobs']],
  ['GET', 'classes', ['edit-tasks']],
  ['GET', 'content-types', ['edit-tasks']],
].map(([method, path, openedBy, body]) => ({ method, path, openedBy, body }));

const as = {};

beforeAll(async () => {
  site.tasks.define({ name: 'app::harmless', permissions: () => [], run: () => 'done' });
  as.anonymous = caller(site);
  as.nobody = await adminWith(site, []);
  as.superAdmin = await superAdmin(site);
  for (const action of ACTIONS) as[action] = await adminWith(site, pluginPermissions(action));
});

test('the table lists every route of the plugin, and all are admin routes', () => {
  const routers = Object.values(site.strapi.plugin('task-manager').routes);
  expect(routers.map(({ type }) => type)).toEqual(['admin']);
  expect(routers[0].routes.map(({ method, path }) => `${method} ${path}`)).toEqual(
    routes.map(({ method, path }) => `${method} /${path}`),
  );
});

describe.for(routes)('$method $path', ({ method, path, openedBy, body }) => {
  const success = method === 'POST' && path === 'tasks' ? 201 : 200;

  test('answers each role as its permissions say', async () => {
    const statuses = {};
    for (const [role, request] of Object.entries(as)) {
      const { documentId } = await site.tasks.createTask(newTask);
      const { id } = await site.tasks.enqueue('app::harmless', {}, { runAt: Date.now() + 60_000 });
      const url = path.replace(':documentId', documentId).replace(':id', id);
      statuses[role] = (await request(method, url, body)).status;
    }
    expect(statuses).toEqual({
      anonymous: 401,
      nobody: 403,
      superAdmin: success,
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

test.for(routes.filter(({ path }) => path.includes(':')))(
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
