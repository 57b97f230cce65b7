import type { Core } from '@strapi/strapi';
import { errors } from '@strapi/utils';
import type { Job } from '../../index';
import { taskManager } from '../../task-manager';
import { Caller } from '../access/caller';
import { listReply, type JobSummary } from '../replies';
import { jobListQuery, parseRequest } from '../requests';

type TaskNames = Map<string | null, string | undefined>;

export function jobsController({ strapi }: { strapi: Core.Strapi }): Core.Controller {
  async function taskNamesOf(jobs: Job[]): Promise<TaskNames> {
    const names: TaskNames = new Map();
    for (const { taskId } of jobs) {
      if (!taskId || names.has(taskId)) continue;
      names.set(taskId, (await taskManager(strapi).findTask(taskId))?.name);
    }
    return names;
  }

  return {
    async list(ctx) {
      const query = parseRequest(jobListQuery, ctx.query);
      const { results, total } = await taskManager(strapi).listJobs(query);
      const names = await taskNamesOf(new Caller(strapi, ctx).can('read-tasks') ? results : []);
      const rows = results.map((job) => summarize(job, names));
      ctx.body = listReply(rows, total, query);
    },

    async find(ctx) {
      const job = await taskManager(strapi).getJob(ctx.params.id);
      if (!job) throw new errors.NotFoundError('There is no such job, or its record was removed');
      ctx.body = { data: job };
    },
  };
}

function summarize(job: Job, taskNames: TaskNames): JobSummary {
  const { params: _p, result: _r, log: _l, errors: _es, event: _e, error, ...summary } = job;
  return {
    ...summary,
    error: error && { message: error.message },
    taskName: taskNames.get(job.taskId) ?? null,
  };
}
