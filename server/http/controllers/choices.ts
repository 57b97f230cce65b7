import type { Core, UID } from '@strapi/strapi';
import { taskManager } from '../../task-manager';
import { Caller } from '../access/caller';
import { choosableContentTypes } from '../panel-rules';
import type { ContentTypeChoice } from '../replies';

/** What the panel's drop-downs offer. */
export function choicesController({ strapi }: { strapi: Core.Strapi }): Core.Controller {
  return {
    async sites(ctx) {
      ctx.body = { data: await taskManager(strapi).listSites() };
    },

    async classes(ctx) {
      ctx.body = { data: await taskManager(strapi).listClasses() };
    },

    async contentTypes(ctx) {
      const caller = new Caller(strapi, ctx);
      const data: ContentTypeChoice[] = [];
      for (const uid of choosableContentTypes(strapi)) {
        if (!(await caller.mayRead(uid))) continue;
        const { displayName } = strapi.contentType(uid as UID.ContentType).info;
        data.push({ uid, displayName });
      }
      ctx.body = { data };
    },
  };
}
