import type { Core } from '@strapi/strapi';
import { errors } from '@strapi/utils';
import type { Context } from 'koa';
import type { StoredFile } from '../../store/files';
import { taskManager } from '../../task-manager';
import { admissionOf, isWithin } from '../access/guard';

export function downloadsController({ strapi }: { strapi: Core.Strapi }): Core.Controller {
  /** A file goes when its job goes, even if it has yet to be swept away. */
  async function isOnOffer(ctx: Context, { jobId, isOffered }: StoredFile): Promise<boolean> {
    const job = isOffered && jobId ? await taskManager(strapi).getJob(jobId) : null;
    return job !== null && isWithin(admissionOf(ctx).sites, job.site);
  }

  /** A file that holds no content type's entries is for those who could do its job's work. */
  async function mayRead(ctx: Context, { contentType, jobId }: StoredFile): Promise<boolean> {
    const { caller } = admissionOf(ctx);
    if (contentType) return caller.mayRead(contentType);
    return caller.holds(await taskManager(strapi).permissionsForJob(jobId!));
  }

  return {
    async list(ctx) {
      const data: StoredFile[] = [];
      for (const file of await taskManager(strapi).listFiles(ctx.params.id)) {
        if ((await isOnOffer(ctx, file)) && (await mayRead(ctx, file))) data.push(file);
      }
      ctx.body = { data };
    },

    async send(ctx) {
      const file = await taskManager(strapi).getFile(ctx.params.id);
      if (!file || !(await isOnOffer(ctx, file))) {
        throw new errors.NotFoundError('There is no such file, or it has expired');
      }
      if (!(await mayRead(ctx, file)))
        throw new errors.PolicyError('You may not read what this file holds');
      ctx.attachment(file.name);
      ctx.type = 'application/octet-stream';
      ctx.set('cache-control', 'private, no-store');
      ctx.body = await taskManager(strapi).readFile(file.id);
      ctx.length = file.size;
    },
  };
}
