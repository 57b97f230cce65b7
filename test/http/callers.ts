const PASSWORD = 'Test-password-1';
let accounts = 0;

export const ARTICLE = 'api::article.article';

export const pluginPermissions = (...actions) =>
  actions.map((action) => ({ action: `plugin::task-manager.${action}` }));

export const ACTIONS = ['read-tasks', 'edit-tasks', 'execute-tasks', 'read-jobs', 'control-runner'];

/** Makes requests with a bearer token, or with none. A path is relative to the plugin's routes. */
export function caller(site, token?) {
  return async (method, path, body?) => {
    const response = await fetch(new URL(path, `${site.url}/task-manager/`), {
      method,
      headers: {
        'content-type': 'application/json',
        ...(token && { authorization: `Bearer ${token}` }),
      },
      body: method === 'GET' ? undefined : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json');
    return { ...(isJson && JSON.parse(text)), status: response.status, text };
  };
}

async function logIn(site, roles) {
  const login = { email: `admin-${++accounts}@example.com`, password: PASSWORD };
  await site.strapi
    .service('admin::user')
    .create({ ...login, firstname: 'Test', isActive: true, roles });
  const { data } = await caller(site)('POST', '/admin/login', login);
  return caller(site, data.token);
}

export async function superAdmin(site) {
  return logIn(site, [(await site.strapi.service('admin::role').getSuperAdmin()).id]);
}

/** Logs in a new admin who has one role for each list of permissions. */
export async function adminWith(site, ...permissionLists) {
  const roles = site.strapi.service('admin::role');
  const ids = [];
  for (const permissions of permissionLists) {
    const { id } = await roles.create({ name: `Role ${++accounts}` });
    await roles.assignPermissions(id, permissions);
    ids.push(id);
  }
  return logIn(site, ids);
}
