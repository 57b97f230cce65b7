import type { z } from 'zod';
import type { Permission } from '../engine/classes/task-class';
import { parseInput, UnknownTaskError } from '../engine/input-error';
import { type Activity, readActivity } from '../engine/insight/activity';
import { type Capacity, readCapacity } from '../engine/insight/capacity';
import { type Forecast, forecast } from '../engine/insight/forecast';
import { readTimeline, type Timeline } from '../engine/insight/timeline';
import { taskNames } from '../store/reading/task-search';
import type { Session } from '../store/session';
import type { TaskDefinition } from '../store/stored-task';
import * as tasks from '../store/tasks';
import * as inputs from './inputs';
import type { Runtime } from './runtime';

export interface InsightCalls {
  /** How many jobs succeeded and failed in the last hour, day or week, and how long they waited. */
  activity(query?: z.input<typeof inputs.activityQuery>): Promise<Activity>;
  /** The queues, with their backlog, and the live workers. */
  capacity(query?: z.input<typeof inputs.scopeQuery>): Promise<Capacity>;
  /** The runs of the next hour, day or week. */
  timeline(query?: z.input<typeof inputs.timelineQuery>): Promise<Timeline>;
  /** A schedule in words, with its next runs: for a new task, or as an edit of `documentId`. */
  forecast(timing: z.input<typeof inputs.forecastInput>): Promise<Forecast>;
  /** By `documentId`, for those that exist. */
  taskNames(documentIds: string[], sites?: string[]): Promise<Map<string, string>>;
  /** What the work of a job or task, as it is shown, amounts to. Null if its class does not say. */
  permissionsToSee(work: { taskClass: string; params: object }): Promise<Permission[] | null>;
}

export function insightCalls(runtime: Runtime): InsightCalls {
  const { registry, settings } = runtime;

  function read<Result>(work: (sql: Session, now: number) => Promise<Result>): Promise<Result> {
    const { database, clock } = runtime.engine.around;
    return database.snapshot((sql) => work(sql, clock.now()));
  }

  return {
    async activity(query = {}) {
      const { sites, period } = parseInput(inputs.activityQuery, query);
      return read((sql, now) => readActivity(sql, sites, period, now));
    },

    async capacity(query = {}) {
      const { sites } = parseInput(inputs.scopeQuery, query);
      const ofClasses = registry.names().map((name) => registry.get(name).queue);
      const known = [...ofClasses, ...Object.keys(settings.queues)];
      return read((sql, now) => readCapacity(sql, sites, known, now));
    },

    async timeline(query = {}) {
      const { sites, period, page, pageSize } = parseInput(inputs.timelineQuery, query);
      const range = { offset: (page - 1) * pageSize, limit: pageSize };
      return read((sql, now) => readTimeline(sql, sites, period, range, now));
    },

    async forecast(given) {
      const { documentId, timeZone, ...timing } = parseInput(inputs.forecastInput, given);
      return read(async (sql, now) => {
        const previous = documentId ? await tasks.find(sql, { documentId }) : undefined;
        if (documentId && !previous) throw new UnknownTaskError(documentId);
        const edited = { ...timing, timeZone: timeZone ?? settings.timeZone, enabled: true };
        return forecast(previous, edited as TaskDefinition, now);
      });
    },

    taskNames: (documentIds, sites) => read((sql) => taskNames(sql, documentIds, sites)),

    async permissionsToSee({ taskClass: name, params }) {
      const taskClass = registry.find(name);
      if (!taskClass?.permissions) return null;
      // A masked secret may not fit the schema. The rest were stored with their defaults.
      const parsed = await Promise.try(() => taskClass.parameters.parse(params)).catch(
        () => params,
      );
      return Promise.try(taskClass.permissions, parsed).catch(() => null);
    },
  };
}
