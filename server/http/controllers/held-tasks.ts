import type { Core } from '@strapi/strapi';
import { taskManager } from '../../task-manager';
import { Caller } from '../access/caller';

export function heldTasksController({ strapi }: { strapi: Core.Strapi }): Core.Controller {
  return {
    async count(ctx) {
      ctx.body = { data: { count: await taskManager(strapi).countHeldTasks() } };
    },

    async release(ctx) {
      // Releasing amounts to enabling every held task, whatever its class.
      new Caller(strapi, ctx).requireSuperAdmin('Only a Super Admin may release held tasks');
      ctx.body = { data: { count: await taskManager(strapi).releaseHeldTasks() } };
    },
  };
}
