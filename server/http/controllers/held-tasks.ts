import type { Core } from '@strapi/strapi';
import { taskManager } from '../../task-manager';
import { admissionOf } from '../access/guard';

export function heldTasksController({ strapi }: { strapi: Core.Strapi }): Core.Controller {
  return {
    async count(ctx) {
      const { sites } = admissionOf(ctx);
      const { total } = await taskManager(strapi).listTasks({ status: 'held', sites, pageSize: 1 });
      // Jobs are held and released for all sites at once.
      const queues = sites ? [] : await taskManager(strapi).listHeldQueues();
      ctx.body = { data: { count: total, queues } };
    },

    async release(ctx) {
      ctx.body = { data: { count: await taskManager(strapi).releaseHeldTasks() } };
    },
  };
}
