import type { Core } from '@strapi/strapi';
import { errors } from '@strapi/utils';
import { taskManager } from '../../task-manager';
import { grantsOf } from '../access/reach';
import type { RoleReply } from '../replies';
import { parseRequest, refuse, roleSitesBody } from '../requests';

export function settingsController({ strapi }: { strapi: Core.Strapi }): Core.Controller {
  /** A Super Admin always has every site. */
  async function limitableRoles(): Promise<RoleReply[]> {
    const roles: { id: number; name: string }[] = await strapi.db.query('admin::role').findMany({
      select: ['id', 'name'],
      where: { code: { $ne: 'strapi-super-admin' } },
      orderBy: 'name',
    });
    const grants = await grantsOf(
      strapi,
      roles.map(({ id }) => id),
    );
    return Array.fromAsync(roles, async ({ id, name }) => ({
      id,
      name,
      sites: await taskManager(strapi).getRoleSites(id),
      hasAccess: grants.some(({ roleId }) => roleId === id),
    }));
  }

  return {
    async find(ctx) {
      ctx.body = { data: await taskManager(strapi).getSettings() };
    },

    async update(ctx) {
      ctx.body = { data: await taskManager(strapi).changeSettings(ctx.request.body ?? {}) };
    },

    async feed(ctx) {
      ctx.body = { data: await taskManager(strapi).getFeed() };
    },

    async createFeed(ctx) {
      ctx.body = { data: await taskManager(strapi).createFeed() };
    },

    async revokeFeed(ctx) {
      await taskManager(strapi).revokeFeed();
      ctx.body = { data: null };
    },

    async roles(ctx) {
      ctx.body = { data: await limitableRoles() };
    },

    async limitRole(ctx) {
      const role = (await limitableRoles()).find(({ id }) => String(id) === ctx.params.id);
      if (!role) throw new errors.NotFoundError('There is no such role that can be limited');

      const { sites } = parseRequest(roleSitesBody, ctx.request.body);
      const known = (await taskManager(strapi).listSites()).map(({ key }) => key);
      // A site that is gone may stay on the list: its tasks and jobs may still exist.
      const unknown = sites?.find((key) => !known.includes(key) && !role.sites?.includes(key));
      if (unknown !== undefined)
        refuse([{ path: ['sites'], message: `There is no site "${unknown}"` }]);

      await taskManager(strapi).setRoleSites(role.id, sites);
      ctx.body = { data: { ...role, sites } };
    },
  };
}
