export { registerPermissions } from './permissions';

export const routes = { admin: { type: 'admin', routes: [] } };
export const controllers = {};
