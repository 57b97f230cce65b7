const PASSWORD = 'Test-password-1';
let accounts = 0;

export const ARTICLE = 'api::article.article';

export const pluginPermissions = (...actions) =>
  actions.map((action) => ({ action: `plugin::task-manager.${action}` }));

export const ACTIONS = [
  'read-tasks',
  'edit-tasks',
  'execute-tasks',
  'read-jobs',
  'manage-jobs',
  'control-runner',
  'edit-settings',
];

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

export async function logIn(site, roles) {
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

/** A role, limited to some sites if they are given. */
export async function roleWith(site, permissions, sites?) {
  const roles = site.strapi.service('admin::role');
  const { id } = await roles.create({ name: `Role ${++accounts}` });
  await roles.assignPermissions(id, permissions);
  if (sites) await site.tasks.setRoleSites(id, sites);
  return id;
}

/** Logs in a new admin who has one role for each list of permissions. */
export async function adminWith(site, ...permissionLists) {
  return logIn(site, await Array.fromAsync(permissionLists, (list) => roleWith(site, list)));
}
