import type { Core } from '@strapi/strapi';
import { type Access, guard } from './access/guard';

type Controllers = typeof import('./admin-controllers').adminControllers;

/** A controller and one of its actions. */
export type Handler = `${keyof Controllers}.${string}`;

/** Loaded by its first request, and not by every boot. */
function lazily(strapi: Core.Strapi, handler: Handler): Core.ControllerHandler {
  const [name, action] = handler.split('.') as [keyof Controllers, string];
  let controller: Core.Controller | undefined;
  return (ctx, next) => {
    controller ??= (require('./admin-controllers').adminControllers as Controllers)[name]({
      strapi,
    });
    return controller[action]!(ctx, next);
  };
}

/** A route for those who are logged in and pass each of the guards. */
export function adminRoute(
  strapi: Core.Strapi,
  [method, path, handler]: [Core.Route['method'], string, Handler],
  guards: Access[],
): Core.Route {
  const middlewares = guards.map((access) => guard(strapi, access));
  const config = { policies: ['admin::isAuthenticatedAdmin'], middlewares };
  return { method, path, handler: lazily(strapi, handler), info: {}, config };
}
