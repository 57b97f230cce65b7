import type { Core } from '@strapi/strapi';
import { errors } from '@strapi/utils';
import type { Context } from 'koa';
import type { Job } from '../../index';
import { taskManager } from '../../task-manager';
import { admissionOf, isWithin } from '../access/guard';
import { type JobReply, type JobSummary, listReply } from '../replies';
import { cancelBody, jobListQuery, refuse, retryBody, withinSites } from '../requests';

export function jobsController({ strapi }: { strapi: Core.Strapi }): Core.Controller {
  async function findOrThrow(ctx: Context): Promise<Job> {
    const job = await taskManager(strapi).getJob(ctx.params.id);
    if (job && isWithin(admissionOf(ctx).sites, job.site)) return job;
    throw new errors.NotFoundError('There is no such job, or its record was removed');
  }

  async function asShown(ctx: Context, jobs: Job[]): Promise<JobReply[]> {
    const { caller, sight, reach } = admissionOf(ctx);
    const ids = caller.can('read-tasks') ? jobs.flatMap(({ taskId }) => taskId ?? []) : [];
    const names = await taskManager(strapi).taskNames(ids, reach['read-tasks'] ?? undefined);
    for (const [id, name] of names) names.set(id, await sight.taskName(id, name));
    return Array.fromAsync(jobs, async (job) => ({
      ...(await sight.job(job)),
      taskName: names.get(job.taskId!) ?? null,
    }));
  }

  return {
    async list(ctx) {
      const query = withinSites(ctx, jobListQuery);
      const page = await taskManager(strapi).listJobs(query);
      const results = (await asShown(ctx, page.results)).map(summarize);
      ctx.body = listReply({ ...page, results }, query);
    },

    async find(ctx) {
      ctx.body = { data: (await asShown(ctx, [await findOrThrow(ctx)]))[0] };
    },

    async retry(ctx) {
      const { id, state } = await findOrThrow(ctx);
      // It may fail before the next line, and would then be retried unchecked.
      if (state === 'waiting' || state === 'running') {
        refuse([{ path: [], message: `This job cannot be retried while it is ${state}` }]);
      }
      await admissionOf(ctx).caller.requireRetry(id);
      await taskManager(strapi).retry(id);
      ctx.body = { data: { id } };
    },

    async cancel(ctx) {
      const { id } = await findOrThrow(ctx);
      if (!(await taskManager(strapi).cancel(id))) {
        refuse([{ path: [], message: 'This job has ended already' }]);
      }
      ctx.body = { data: { id } };
    },

    async retryMatching(ctx) {
      const { caller } = admissionOf(ctx);
      const query = withinSites(ctx, retryBody, ctx.request.body ?? {});
      const step = await taskManager(strapi).retryMatching(query, (work) => caller.holds(work));
      ctx.body = { data: step };
    },

    async cancelMatching(ctx) {
      const query = withinSites(ctx, cancelBody, ctx.request.body ?? {});
      ctx.body = { data: await taskManager(strapi).cancelMatching(query) };
    },

    async pause(ctx) {
      await taskManager(strapi).pause(ctx.params.name);
      ctx.body = { data: { isPaused: true } };
    },

    async resume(ctx) {
      await taskManager(strapi).resume(ctx.params.name);
      ctx.body = { data: { isPaused: false } };
    },
  };
}

function summarize(job: JobReply): JobSummary {
  const { params: _p, result: _r, log: _l, errors: _es, event: _e, error, ...summary } = job;
  return { ...summary, error: error && { message: error.message } };
}
