import type { Core } from '@strapi/strapi';
import { taskManager } from '../../task-manager';
import { parseRequest, refuse, runDueBody } from '../requests';

export function runnerController({ strapi }: { strapi: Core.Strapi }): Core.Controller {
  return {
    status(ctx) {
      ctx.body = { data: taskManager(strapi).runnerStatus() };
    },

    async runDue(ctx) {
      const filter = parseRequest(runDueBody, ctx.request.body);
      ctx.body = { data: await taskManager(strapi).runDue(filter) };
    },

    async restart(ctx) {
      const tasks = taskManager(strapi);
      const { runner } = tasks.runnerStatus();
      if (runner !== 'timer') {
        refuse([{ path: [], message: `There is no timer to restart: the runner is "${runner}"` }]);
      }
      await tasks.restartEverywhere();
      ctx.body = { data: tasks.runnerStatus() };
    },
  };
}
