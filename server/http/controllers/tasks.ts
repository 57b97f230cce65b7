import type { Core } from '@strapi/strapi';
import { errors } from '@strapi/utils';
import type { Task, TaskInput } from '../../index';
import { taskManager } from '../../task-manager';
import { Caller } from '../access/caller';
import { checkPanelRules } from '../panel-rules';
import { listReply, type TaskReply } from '../replies';
import { guardedFields, parseRequest, refuse, taskBody, taskListQuery } from '../requests';

export function tasksController({ strapi }: { strapi: Core.Strapi }): Core.Controller {
  async function findOrThrow(documentId: string): Promise<Task> {
    const task = await taskManager(strapi).findTask(documentId);
    if (!task) throw new errors.NotFoundError('There is no such task');
    return task;
  }

  async function reply(caller: Caller, task: Task): Promise<TaskReply> {
    return { ...task, permitted: await caller.isPermitted(task) };
  }

  return {
    async list(ctx) {
      const caller = new Caller(strapi, ctx);
      const query = parseRequest(taskListQuery, ctx.query);
      const { results, total } = await taskManager(strapi).listTasks(query);
      const rows = await Promise.all(results.map((task) => reply(caller, task)));
      ctx.body = listReply(rows, total, query);
    },

    async find(ctx) {
      ctx.body = {
        data: await reply(new Caller(strapi, ctx), await findOrThrow(ctx.params.documentId)),
      };
    },

    async create(ctx) {
      const caller = new Caller(strapi, ctx);
      const { taskClass, params, triggers = [] } = parseRequest(guardedFields, ctx.request.body);
      await caller.requireTriggers(triggers);
      if (!taskClass) refuse([{ path: ['taskClass'], message: 'Choose a task class' }]);
      await caller.requireWork(taskClass, params);

      const body = parseRequest(taskBody, ctx.request.body);
      await checkPanelRules(strapi, body);
      const task = await taskManager(strapi).createTask(body as TaskInput);
      ctx.status = 201;
      ctx.body = { data: await reply(caller, task) };
    },

    async update(ctx) {
      const caller = new Caller(strapi, ctx);
      const current = await findOrThrow(ctx.params.documentId);
      await caller.requireTask(current);
      await caller.requireTriggers(current.triggers);

      const {
        taskClass = current.taskClass,
        params,
        triggers = [],
      } = parseRequest(guardedFields, ctx.request.body);
      await caller.requireTriggers(triggers);
      if (params || taskClass !== current.taskClass) await caller.requireWork(taskClass, params);

      const body = parseRequest(taskBody, ctx.request.body);
      await checkPanelRules(strapi, body, current);
      const changes = body as Partial<TaskInput>;
      const task = await taskManager(strapi).updateTask(current.documentId, changes);
      ctx.body = { data: await reply(caller, task) };
    },

    async delete(ctx) {
      const task = await findOrThrow(ctx.params.documentId);
      await new Caller(strapi, ctx).requireTask(task);
      if (task.declared) {
        const message =
          'This task is declared in code, which would bring it back: disable it, or call unschedule()';
        refuse([{ path: [], message }]);
      }
      await taskManager(strapi).deleteTask(task.documentId);
      ctx.body = { data: { documentId: task.documentId } };
    },

    async execute(ctx) {
      const task = await findOrThrow(ctx.params.documentId);
      await new Caller(strapi, ctx).requireTask(task);
      ctx.body = { data: await taskManager(strapi).execute(task.documentId) };
    },
  };
}
