import type { Core } from '@strapi/strapi';
import { choicesController } from './controllers/choices';
import { heldTasksController } from './controllers/held-tasks';
import { jobsController } from './controllers/jobs';
import { runnerController } from './controllers/runner';
import { tasksController } from './controllers/tasks';
import { outsideControllers, outsideRouters } from './outside';
import { publishingControllers, publishingRouters } from './publishing';
import { panelRouters } from './routes';

export { registerPermissions } from './permissions';

export const routes = { ...panelRouters, ...outsideRouters, ...publishingRouters };

export const controllers: Record<string, (context: { strapi: Core.Strapi }) => Core.Controller> = {
  choices: choicesController,
  'held-tasks': heldTasksController,
  jobs: jobsController,
  runner: runnerController,
  tasks: tasksController,
  ...outsideControllers,
  ...publishingControllers,
};
