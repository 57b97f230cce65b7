import type { Core } from '@strapi/strapi';
import { choicesController } from './controllers/choices';
import { heldTasksController } from './controllers/held-tasks';
import { insightController } from './controllers/insight';
import { jobsController } from './controllers/jobs';
import { runnerController } from './controllers/runner';
import { settingsController } from './controllers/settings';
import { taskFormController } from './controllers/task-form';
import { tasksController } from './controllers/tasks';
import { filesControllers, filesRouters } from './files';
import { outsideControllers, outsideRouters } from './outside';
import { publishingControllers, publishingRouters } from './publishing';
import { panelRouters } from './routes';

export { registerPermissions } from './permissions';

export const routes = { ...panelRouters, ...outsideRouters, ...publishingRouters, ...filesRouters };

export const controllers: Record<string, (context: { strapi: Core.Strapi }) => Core.Controller> = {
  choices: choicesController,
  'held-tasks': heldTasksController,
  insight: insightController,
  jobs: jobsController,
  runner: runnerController,
  settings: settingsController,
  'task-form': taskFormController,
  tasks: tasksController,
  ...outsideControllers,
  ...publishingControllers,
  ...filesControllers,
};
