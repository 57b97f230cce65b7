import type { z } from 'zod';
import { queueName } from '../engine/fields';
import { InputError, parseInput } from '../engine/input-error';
import type { Job } from '../engine/jobs/job';
import { getJob, listJobs, type Page } from '../engine/jobs/job-reader';
import { findStandings, type Standing } from '../engine/jobs/standings';
import * as counts from '../store/counts';
import * as inputs from './inputs';
import type { Runtime } from './runtime';
import { assertKnownSite } from './sites';

export interface JobCalls {
  /** Joins the surrounding Strapi transaction; outside one it resolves once committed. */
  enqueue(
    taskClass: string,
    params?: object,
    options?: inputs.EnqueueOptions,
  ): Promise<{ id: string }>;
  /** All or nothing, in list order. */
  enqueueMany(
    taskClass: string,
    paramsList: readonly object[],
    options?: Omit<inputs.EnqueueOptions, 'key'>,
  ): Promise<{ id: string }[]>;
  /** Null if the job is unknown, pruned or not kept. */
  getJob(id: string): Promise<Job | null>;
  /** Where each of up to 10,000 jobs stands, in the order of `ids`. Null as for `getJob`. */
  getStates(ids: readonly string[]): Promise<(Standing | null)[]>;
  listJobs(query?: z.input<typeof inputs.jobQuery>): Promise<Page<Job>>;
  /** Exact across instances. Finished jobs stay counted after their records are pruned. */
  counts(filter?: counts.CountFilter): Promise<counts.Counts>;
  /** False if the job has ended already. A running job is told through its `signal`. */
  cancel(id: string): Promise<boolean>;
  /** Runs a failed, cancelled or skipped job again, under the same id. */
  retry(id: string): Promise<void>;
  pause(queue: string): Promise<void>;
  resume(queue: string): Promise<void>;
}

export function jobCalls(runtime: Runtime): JobCalls {
  const { registry, settings } = runtime;
  const parseId = (id: unknown): string | undefined => parseInput(inputs.jobId, id, ['id']);
  const parseQueue = (queue: unknown): string => parseInput(queueName, queue, ['queue']);

  return {
    async enqueue(taskClass, params = {}, options) {
      const placement = options === undefined ? {} : parseInput(inputs.enqueueOptions, options);
      assertKnownSite(settings.sites, placement.site);
      const id = await runtime.engine.enqueuer.enqueue(registry.get(taskClass), params, placement);
      runtime.runner.onEnqueued?.();
      return { id };
    },

    async enqueueMany(taskClass, paramsList, options = {}) {
      const placement = parseInput(inputs.enqueueManyOptions, options);
      assertKnownSite(settings.sites, placement.site);
      const list = parseInput(inputs.paramsList, paramsList, ['paramsList']);
      const jobs = await runtime.engine.enqueuer.enqueueMany(
        registry.get(taskClass),
        list,
        placement,
      );
      runtime.runner.onEnqueued?.();
      return jobs.map(({ id }) => ({ id }));
    },

    async getJob(given) {
      const [id, { database, clock }] = [parseId(given), runtime.engine.around];
      return id ? database.run((sql) => getJob(sql, id, clock.now())) : null;
    },

    async getStates(given) {
      const ids = parseInput(inputs.jobId.array().max(10_000), given, ['ids']);
      const known = ids.filter((id) => id !== undefined);
      const found = await runtime.engine.around.database.run((sql) => findStandings(sql, known));
      return ids.map((id) => (id && found.get(id)) || null);
    },

    async listJobs(query = {}) {
      const { page, pageSize, ...filter } = parseInput(inputs.jobQuery, query);
      const { database, clock } = runtime.engine.around;
      const range = { offset: (page - 1) * pageSize, limit: pageSize };
      return database.snapshot((sql) => listJobs(sql, filter, range, clock.now()));
    },

    async counts(given = {}) {
      const filter = parseInput(inputs.countFilter, given);
      return runtime.engine.around.database.run((sql) => counts.read(sql, filter));
    },

    async cancel(given) {
      const id = parseId(given);
      return id ? runtime.engine.control.cancel(id) : false;
    },

    async retry(given) {
      const id = parseId(given);
      if (!id) throw InputError.at(['id'], 'This is not the id of a job');
      await runtime.engine.control.retry(id);
    },

    async pause(given) {
      const [queue, { control, crew }] = [parseQueue(given), runtime.engine];
      await control.setPaused(queue, true, () => crew.worker?.pause(queue));
    },

    async resume(given) {
      await runtime.engine.control.setPaused(parseQueue(given), false, () => {});
    },
  };
}
