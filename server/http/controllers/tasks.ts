import type { Core } from '@strapi/strapi';
import { errors } from '@strapi/utils';
import type { Context } from 'koa';
import { StaleEditError } from '../../engine/tasks/task-editor';
import type { Task, TaskInput } from '../../index';
import { phraseSchedule } from '../../schedule';
import { taskManager } from '../../task-manager';
import { admissionOf, isWithin, requireSite } from '../access/guard';
import { checkPanelRules } from '../panel-rules';
import { listReply, type TaskReply } from '../replies';
import {
  guardedFields,
  parseRequest,
  refuse,
  taskBody,
  taskEditBody,
  taskListQuery,
  withinSites,
} from '../requests';

export async function findTaskOrThrow(
  strapi: Core.Strapi,
  ctx: Context,
  documentId: string,
): Promise<Task> {
  const task = await taskManager(strapi).findTask(documentId);
  if (task && isWithin(admissionOf(ctx).sites, task.site)) return task;
  throw new errors.NotFoundError('There is no such task');
}

export function tasksController({ strapi }: { strapi: Core.Strapi }): Core.Controller {
  /** The task that the URL names, if the caller could do its work themselves. */
  async function findPermitted(ctx: Context): Promise<Task> {
    const task = await findTaskOrThrow(strapi, ctx, ctx.params.documentId);
    await admissionOf(ctx).caller.requireTask(task);
    return task;
  }

  async function reply<Shown extends Task>(ctx: Context, task: Shown): Promise<Shown & TaskReply> {
    const { caller, sight } = admissionOf(ctx);
    return {
      ...(await sight.task(task)),
      permitted: await caller.isPermitted(task),
      schedulePhrase: task.schedule && phraseSchedule(task.schedule, task.timeZone),
    };
  }

  return {
    async list(ctx) {
      const query = withinSites(ctx, taskListQuery);
      const skipsNamesOf = query.search ? await admissionOf(ctx).sight.unsearchableKeys() : [];
      const page = await taskManager(strapi).listTasks({ ...query, skipsNamesOf });
      const results = await Array.fromAsync(page.results, (task) => reply(ctx, task));
      ctx.body = listReply({ ...page, results }, query);
    },

    async find(ctx) {
      const task = await findTaskOrThrow(strapi, ctx, ctx.params.documentId);
      ctx.body = { data: await reply(ctx, task) };
    },

    async create(ctx) {
      const { caller } = admissionOf(ctx);
      const {
        site,
        taskClass,
        params,
        triggers = [],
      } = parseRequest(guardedFields, ctx.request.body);
      requireSite(ctx, site);
      await caller.requireTriggers(triggers);
      if (!taskClass) refuse([{ path: ['taskClass'], message: 'Choose a task class' }]);
      await caller.requireWork(taskClass, params);

      const body = parseRequest(taskBody, ctx.request.body);
      await checkPanelRules(strapi, body);
      const task = await taskManager(strapi).createTask(body as TaskInput);
      ctx.status = 201;
      ctx.body = { data: await reply(ctx, task) };
    },

    async update(ctx) {
      const { caller } = admissionOf(ctx);
      const current = await findPermitted(ctx);
      await caller.requireTriggers(current.triggers);

      const {
        site = current.site,
        taskClass = current.taskClass,
        params,
        triggers = [],
      } = parseRequest(guardedFields, ctx.request.body);
      requireSite(ctx, site);
      await caller.requireTriggers(triggers);
      if (params || taskClass !== current.taskClass) await caller.requireWork(taskClass, params);

      const { revision = current.revision, ...body } = parseRequest(taskEditBody, ctx.request.body);
      await checkPanelRules(strapi, body, current);
      try {
        // What was authorized above is this revision of the task, and no other.
        if (revision !== current.revision) throw new StaleEditError();
        const changes = body as Partial<TaskInput>;
        const task = await taskManager(strapi).updateTask(current.documentId, changes, revision);
        ctx.body = { data: await reply(ctx, task) };
      } catch (error) {
        if (!(error instanceof StaleEditError)) throw error;
        ctx.conflict(error.message);
      }
    },

    async delete(ctx) {
      const task = await findPermitted(ctx);
      if (task.declared) {
        const message =
          'This task is declared in code, which would bring it back: disable it, or call unschedule()';
        refuse([{ path: [], message }]);
      }
      await taskManager(strapi).deleteTask(task.documentId);
      ctx.body = { data: { documentId: task.documentId } };
    },

    async execute(ctx) {
      const { documentId } = await findPermitted(ctx);
      ctx.body = { data: await taskManager(strapi).execute(documentId) };
    },
  };
}
