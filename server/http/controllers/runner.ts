import type { Core } from '@strapi/strapi';
import { taskManager } from '../../task-manager';
import { admissionOf, requireSite } from '../access/guard';
import { parseRequest, refuse, runDueBody } from '../requests';

export function runnerController({ strapi }: { strapi: Core.Strapi }): Core.Controller {
  return {
    async status(ctx) {
      ctx.body = { data: await taskManager(strapi).runnerStatus() };
    },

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

    async restart(ctx) {
      const tasks = taskManager(strapi);
      const { runner } = await tasks.runnerStatus();
      if (runner !== 'timer') {
        refuse([{ path: [], message: `There is no timer to restart: the runner is "${runner}"` }]);
      }
      await tasks.restartEverywhere();
      ctx.body = { data: await tasks.runnerStatus() };
    },
  };
}
