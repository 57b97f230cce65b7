import type { Core } from '@strapi/strapi';
import { taskManager } from '../../task-manager';
import { admissionOf, isWithin } from '../access/guard';

/** What the panel's drop-downs offer. */
export function choicesController({ strapi }: { strapi: Core.Strapi }): Core.Controller {
  return {
    reach(ctx) {
      ctx.body = { data: admissionOf(ctx).reach };
    },

    async sites(ctx) {
      const all = await taskManager(strapi).listSites();
      ctx.body = { data: all.filter(({ key }) => isWithin(admissionOf(ctx).sites, key)) };
    },

    async classes(ctx) {
      ctx.body = { data: await taskManager(strapi).listClasses() };
    },
  };
}
