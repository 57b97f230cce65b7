import type { Core } from '@strapi/strapi';
import { choicesController } from './controllers/choices';
import { heldTasksController } from './controllers/held-tasks';
import { insightController } from './controllers/insight';
import { jobsController } from './controllers/jobs';
import { runnerController } from './controllers/runner';
import { settingsController } from './controllers/settings';
import { taskFormController } from './controllers/task-form';
import { tasksController } from './controllers/tasks';
import { downloadsController } from './files/downloads';
import { runOnceController } from './files/run-once';
import { publishingController } from './publishing/controller';

export const adminControllers = {
  choices: choicesController,
  downloads: downloadsController,
  'held-tasks': heldTasksController,
  insight: insightController,
  jobs: jobsController,
  publishing: publishingController,
  'run-once': runOnceController,
  runner: runnerController,
  settings: settingsController,
  'task-form': taskFormController,
  tasks: tasksController,
} satisfies Record<string, (context: { strapi: Core.Strapi }) => Core.Controller>;
