import type { Core } from '@strapi/strapi';
import { errors } from '@strapi/utils';
import type { Context } from 'koa';
import type { PluginAction } from '../permissions';
import { Caller } from './caller';
import { addUp, type Reach, reachOf } from './reach';
import { Sight } from './sight';

export interface Access {
  /** Any one of them opens the route. */
  actions: PluginAction[];
  /** For what concerns the whole installation. */
  only?: 'unlimited' | 'super-admin';
}

/** What a route's guard has found out, for its controller. */
export interface Admission {
  caller: Caller;
  sight: Sight;
  reach: Reach;
  /** The sites on which the caller may use this route. Undefined is all of them, and Global. */
  sites: string[] | undefined;
}

// Strapi's own admin::hasPermissions can only ask for all of a list, and knows no sites.
export function guard(strapi: Core.Strapi, { actions, only }: Access): Core.MiddlewareHandler {
  return async (ctx, next) => {
    const caller = new Caller(strapi, ctx);
    const held = actions.filter((action) => caller.can(action));
    if (held.length === 0) return ctx.forbidden();
    if (only === 'super-admin') caller.requireSuperAdmin('Only a Super Admin may do this');

    const reach = await reachOf(strapi, ctx.state.user);
    const sites = addUp(held.map((action) => reach[action])) ?? undefined;
    if (only && sites) {
      throw new errors.PolicyError('This concerns every site, and your role is limited to some');
    }
    const sight = new Sight(strapi, caller);
    ctx.state.taskManager = { caller, sight, reach, sites } satisfies Admission;
    return next();
  };
}

export function admissionOf(ctx: Context): Admission {
  return ctx.state.taskManager;
}

export function isWithin(sites: string[] | null | undefined, site: unknown): boolean {
  return sites?.includes(site as string) ?? true;
}

/** For work that is to be done on a site. What exists on another site is simply not found. */
export function requireSite(ctx: Context, site: unknown): void {
  if (isWithin(admissionOf(ctx).sites, site)) return;
  const message = 'Your role is limited to its own sites: choose one of those';
  throw new errors.PolicyError(message, { errors: [{ path: ['site'], message }] });
}
