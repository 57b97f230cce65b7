import type { Core } from '@strapi/strapi';
import { taskManager } from '../../task-manager';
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
      ctx.body = { data: await taskManager(strapi).timeline(withinSites(ctx, timelineQuery)) };
    },
  };
}
