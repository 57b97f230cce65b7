import type { Core } from '@strapi/strapi';
import { taskManager } from '../../task-manager';
import { admissionOf } from '../access/guard';
import { activityQuery, scopeQuery, timelineQuery, withinSites } from '../requests';

export function insightController({ strapi }: { strapi: Core.Strapi }): Core.Controller {
  return {
    async activity(ctx) {
      ctx.body = { data: await taskManager(strapi).activity(withinSites(ctx, activityQuery)) };
    },

    async capacity(ctx) {
      ctx.body = { data: await taskManager(strapi).capacity(withinSites(ctx, scopeQuery)) };
    },

    async timeline(ctx) {
      const data = await taskManager(strapi).timeline(withinSites(ctx, timelineQuery));
      const { sight } = admissionOf(ctx);
      for (const task of data.tasks) task.name = await sight.taskName(task.documentId, task.name);
      ctx.body = { data };
    },
  };
}
