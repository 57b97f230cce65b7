import type { Core } from '@strapi/strapi';
import { taskManager } from '../../task-manager';
import { actionId, PLUGIN_ACTIONS, type PluginAction } from '../permissions';

/** For each action, the sites on which an admin holds it. Null is all of them, and Global. */
export type Reach = Record<PluginAction, string[] | null>;

export interface Grant {
  roleId: number;
  action: string;
}

/**
 * Roles add up, but each brings only its own permissions: an unlimited role that may read does
 * not widen a limited role that may edit.
 */
export async function reachOf(
  strapi: Core.Strapi,
  user: { roles: { id: number }[] },
): Promise<Reach> {
  const limits = new Map<number, string[] | null>();
  if (!strapi.service('admin::role').hasSuperAdminRole(user)) {
    for (const { id } of user.roles) limits.set(id, await taskManager(strapi).getRoleSites(id));
  }
  const isLimited = limits.values().some((sites) => sites !== null);
  const grants = isLimited ? await grantsOf(strapi, [...limits.keys()]) : [];

  function sitesFor(action: PluginAction): string[] | null {
    const granting = grants.filter((grant) => grant.action === actionId(action));
    return isLimited ? addUp(granting.map(({ roleId }) => limits.get(roleId) ?? null)) : null;
  }
  return Object.fromEntries(PLUGIN_ACTIONS.map((action) => [action, sitesFor(action)])) as Reach;
}

export function addUp(siteLists: (string[] | null)[]): string[] | null {
  return siteLists.includes(null) ? null : [...new Set(siteLists.flat() as string[])];
}

/** The plugin's permissions that these roles hold. */
export async function grantsOf(strapi: Core.Strapi, roleIds: number[]): Promise<Grant[]> {
  const permissions = await strapi.db.query('admin::permission').findMany({
    select: ['action'],
    where: { action: { $in: PLUGIN_ACTIONS.map(actionId) }, role: { id: { $in: roleIds } } },
    populate: { role: { select: ['id'] } },
  });
  return permissions.map(({ action, role }) => ({ action, roleId: role.id }));
}
