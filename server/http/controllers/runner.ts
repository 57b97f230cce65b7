import type { Core } from '@strapi/strapi';
import type { Context } from 'koa';
import { taskManager } from '../../task-manager';
import { admissionOf, requireSite } from '../access/guard';
import { parseRequest, refuse, runDueBody } from '../requests';

export function runnerController({ strapi }: { strapi: Core.Strapi }): Core.Controller {
  async function status(ctx: Context): Promise<void> {
    ctx.body = { data: await taskManager(strapi).runnerStatus() };
  }

  return {
    status,

    async runDue(ctx) {
      const { site } = parseRequest(runDueBody, ctx.request.body);
      if (site !== undefined) requireSite(ctx, site);
      // For a limited role, "all" is all of its own.
      const sites = site === undefined ? (admissionOf(ctx).sites ?? [undefined]) : [site];
      const checks = await Array.fromAsync(sites, (each) =>
        taskManager(strapi).runDue({ site: each }),
      );
      const jobs = checks.reduce((sum, check) => sum + check.jobs, 0);
      ctx.body = { data: { jobs, pausedQueues: checks.at(-1)?.pausedQueues ?? [] } };
    },

    async start(ctx) {
      await taskManager(strapi).startEverywhere();
      await status(ctx);
    },

    async stop(ctx) {
      await taskManager(strapi).stopEverywhere();
      await status(ctx);
    },

    async restart(ctx) {
      if ((await taskManager(strapi).runnerStatus()).runner === 'external') {
        refuse([{ path: [], message: 'There is no timer to restart: the runner is "external"' }]);
      }
      await taskManager(strapi).restartEverywhere();
      await status(ctx);
    },
  };
}
