import type { Core } from '@strapi/strapi';
import { errors } from '@strapi/utils';
import type { Context } from 'koa';
import { z } from 'zod';
import { InputError } from '../../engine/input-error';
import { MAX_UPLOAD_BYTES, TOO_LARGE } from '../../service/file-calls';
import { assertKeepsToSite } from '../../service/trigger-rules';
import { taskManager } from '../../task-manager';
import { admissionOf, isWithin, requireSite } from '../access/guard';
import { checkPanelRules, choosableContentTypes } from '../panel-rules';
import { guardedFields, parseRequest, previewBody, refuse } from '../requests';

const uploadQuery = z.strictObject({
  name: z.string(),
  contentType: z.string().optional(),
  site: z.string().optional(),
});

function requireSiteForBoth(ctx: Context, site: unknown): void {
  const { reach } = admissionOf(ctx);
  requireSite(ctx, site);
  if (!isWithin(reach['edit-tasks'], site))
    throw new errors.PolicyError('You may not make tasks for this site');
}

export function runOnceController({ strapi }: { strapi: Core.Strapi }): Core.Controller {
  /** The ids in the parameters that take a file. */
  async function filesIn(taskClass: string, params: Record<string, unknown>): Promise<string[]> {
    const info = (await taskManager(strapi).listClasses()).find(({ name }) => name === taskClass);
    if (!info) refuse([{ path: ['taskClass'], message: `"${taskClass}" is not available` }]);
    return Object.entries(info.paramsSchema.properties ?? {})
      .filter(([name, schema]) => Object(schema).input === 'file' && params[name])
      .map(([name]) => String(params[name]));
  }

  return {
    async start(ctx) {
      const { site, taskClass, params = {} } = parseRequest(guardedFields, ctx.request.body);
      requireSiteForBoth(ctx, site);
      if (!taskClass) refuse([{ path: ['taskClass'], message: 'Choose a task class' }]);
      await admissionOf(ctx).caller.requireWork(taskClass, params);

      const body = parseRequest(previewBody, ctx.request.body);
      await checkPanelRules(strapi, body);
      try {
        assertKeepsToSite(strapi, { taskClass, params, triggers: [], site: body.site ?? null });
      } catch (error) {
        if (error instanceof InputError) refuse(error.faults);
        throw error;
      }
      const [tasks, files] = [taskManager(strapi), await filesIn(taskClass, params)];
      const data = await strapi.db.transaction(async () => {
        const job = await tasks.enqueue(taskClass, params, { site: body.site });
        for (const id of files) {
          const file = await tasks.getFile(id);
          if (file?.site !== (body.site ?? null) || file.isOffered) {
            refuse([
              {
                path: [],
                message: 'The file has expired, or is for another site: upload it again',
              },
            ]);
          }
          await tasks.updateFile(id, { jobId: job.id });
        }
        return job;
      });
      ctx.body = { data };
    },

    /** The body is the file itself, so that none of it is stored before the caller is known. */
    async upload(ctx) {
      requireSiteForBoth(ctx, ctx.query.site);
      const info = parseRequest(uploadQuery, ctx.query);
      const { contentType } = info;
      const isAllowed =
        !contentType ||
        (choosableContentTypes(strapi).includes(contentType) &&
          (await admissionOf(ctx).caller.mayRead(contentType)));
      if (!isAllowed) throw new errors.PolicyError('You may not read this content type');
      if (ctx.request.type !== 'application/octet-stream') {
        refuse([
          { path: [], message: 'Send the file as the body, of type application/octet-stream' },
        ]);
      }
      if (ctx.request.length > MAX_UPLOAD_BYTES) throw new errors.PayloadTooLargeError(TOO_LARGE);
      ctx.body = {
        data: await taskManager(strapi).createFile(
          info,
          ctx.req.iterator({ destroyOnReturn: false }),
        ),
      };
    },
  };
}
