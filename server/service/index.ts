import type { Core } from '@strapi/strapi';
import { Runtime } from './runtime';
import { createTaskManager } from './task-manager';

type Factory = (context: { strapi: Core.Strapi }) => object;

/** Strapi makes each once for a site. Only `tasks` is public. */
export const services: Record<'tasks' | 'runtime', Factory> = {
  tasks: ({ strapi }) => createTaskManager(strapi),
  runtime: ({ strapi }) => new Runtime(strapi),
};
