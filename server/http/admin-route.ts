import type { Core } from '@strapi/strapi';
import { type Access, guard } from './access/guard';

/** A route for those who are logged in and pass each of the guards. */
export function adminRoute(
  strapi: Core.Strapi,
  route: Pick<Core.Route, 'method' | 'path' | 'handler'>,
  guards: Access[],
): Core.Route {
  const middlewares = guards.map((access) => guard(strapi, access));
  return { ...route, info: {}, config: { policies: ['admin::isAuthenticatedAdmin'], middlewares } };
}
