import type { Core } from '@strapi/strapi';
import type { z } from 'zod';
import type { RunDueResult } from '../engine/engine';
import { parseInput, UnknownTaskError } from '../engine/input-error';
import type { Page } from '../engine/jobs/job-reader';
import { showTask, type Task } from '../engine/tasks/task';
import type { TaskDraft } from '../engine/tasks/task-editor';
import { nextRuns, type ScheduleInput, scheduleSchema } from '../schedule';
import { lateTaskIds, runningTaskIds, searchTasks } from '../store/reading/task-search';
import type { StoredTask } from '../store/stored-task';
import * as heldJobs from '../store/held-jobs';
import * as tasks from '../store/tasks';
import * as inputs from './inputs';
import type { Runtime } from './runtime';
import { assertKnownSite } from './sites';
import { assertKeepsToSite, assertTriggersCanFire } from './trigger-rules';

export interface ListedTask extends Task {
  isRunning: boolean;
  /** A run has been due for over a minute, and has not started. */
  isLate: boolean;
}

const LATE_MS = 60_000;

export interface TaskCalls {
  /** Creates the task, or updates the one with its `key`. Called unchanged, it changes nothing. */
  schedule(task: inputs.TaskInput): Promise<Task>;
  /** False if there was no such task. */
  unschedule(key: string): Promise<boolean>;
  getTask(key: string): Promise<Task | null>;
  /** Runs the task now, ahead of waiting jobs, and moves its next run forward. */
  execute(documentId: string): Promise<{ id: string }>;
  /** A check now. `site: null` is Global; without `site`, all. */
  runDue(filter?: z.input<typeof inputs.siteFilter>): Promise<RunDueResult>;
  nextRuns(schedule: ScheduleInput, options?: z.input<typeof inputs.nextRunsOptions>): Date[];

  listTasks(query?: z.input<typeof inputs.taskQuery>): Promise<Page<ListedTask>>;
  findTask(documentId: string): Promise<Task | null>;
  /** A task that people, not code, own. */
  createTask(task: inputs.TaskInput): Promise<Task>;
  /** With the `revision` that was read, it refuses to overwrite an edit made since. */
  updateTask(
    documentId: string,
    changes: Partial<inputs.TaskInput>,
    revision?: number,
  ): Promise<Task>;
  deleteTask(documentId: string): Promise<void>;
  countHeldTasks(): Promise<number>;
  /** Where the jobs wait that came with a copy of another site's database. */
  listHeldQueues(): Promise<string[]>;
  /** Lets the tasks and jobs that came from another installation run here. Gives how many tasks. */
  releaseHeldTasks(): Promise<number>;
}

export function taskCalls(strapi: Core.Strapi, runtime: Runtime): TaskCalls {
  const { settings } = runtime;
  const parseId = (id: unknown): string => parseInput(inputs.documentId, id, ['documentId']);
  const parseKey = (key: unknown): string => parseInput(inputs.taskKey, key, ['key']);

  function checked(given: Partial<TaskDraft>): Partial<TaskDraft> {
    assertKnownSite(settings.sites, given.site);
    assertTriggersCanFire(strapi, given.triggers ?? []);
    return Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  }

  function toDraft(input: unknown): TaskDraft {
    const given = parseInput(inputs.taskInput, input);
    const draft: TaskDraft = {
      key: null,
      name: given.key ?? given.taskClass,
      description: null,
      taskClass: given.taskClass,
      params: {},
      schedule: null,
      triggers: [],
      timeZone: settings.timeZone,
      startAt: null,
      endAt: null,
      site: null,
      enabled: true,
      deleteAfterRun: false,
      missed: 'once',
      overlap: 'skip',
      ...checked(given),
    };
    assertKeepsToSite(strapi, draft);
    return draft;
  }

  async function saved(task: StoredTask): Promise<Task> {
    // Now, so that the next save of content does not pay for it.
    if (task.triggers.length > 0 && !strapi.db.inTransaction())
      await runtime.engine.triggers.refresh();
    return showTask(task);
  }

  async function find(ref: tasks.TaskRef): Promise<Task | null> {
    const task = await runtime.engine.around.database.run((sql) => tasks.find(sql, ref));
    return task ? showTask(task) : null;
  }

  return {
    schedule: async (task) => saved(await runtime.engine.editor.declare(toDraft(task))),
    unschedule: async (key) => !!(await runtime.engine.editor.delete({ key: parseKey(key) })),
    getTask: async (key) => find({ key: parseKey(key) }),
    execute: async (id) => ({ id: await runtime.engine.execute(parseId(id)) }),
    runDue: async (filter = {}) =>
      runtime.engine.runDue(parseInput(inputs.siteFilter, filter).site),

    nextRuns(schedule, options = {}) {
      const { timeZone, after, count, startAt } = parseInput(inputs.nextRunsOptions, options);
      return nextRuns(parseInput(scheduleSchema, schedule, ['schedule']), {
        timeZone: timeZone ?? settings.timeZone,
        after: new Date(after ?? Date.now()),
        count,
        startAt: typeof startAt === 'number' ? new Date(startAt) : undefined,
      });
    },

    async listTasks(given = {}) {
      const { page, pageSize, ...query } = parseInput(inputs.taskQuery, given);
      const { around, controls } = runtime.engine;
      const lateBefore = around.clock.now() - LATE_MS - controls.intervalMs;
      return around.database.snapshot(async (sql) => {
        const range = { offset: (page - 1) * pageSize, limit: pageSize };
        const { results, total } = await searchTasks(sql, query, range, lateBefore);
        const ids = results.map((task) => task.documentId);
        const running = await runningTaskIds(sql);
        const late = await lateTaskIds(sql, ids, lateBefore);
        const listed = results.map((task) => ({
          ...showTask(task),
          isRunning: running.includes(task.documentId),
          isLate: late.includes(task.documentId),
        }));
        return { results: listed, total };
      });
    },
    findTask: async (id) => find({ documentId: parseId(id) }),
    createTask: async (task) => saved(await runtime.engine.editor.create(toDraft(task))),
    async updateTask(id, given, read) {
      const revision = parseInput(inputs.revision, read, ['revision']);
      const changes = checked(parseInput(inputs.taskChanges, given));
      if (['site', 'triggers', 'params', 'taskClass'].some((field) => field in changes)) {
        const current = await find({ documentId: parseId(id) });
        if (current) assertKeepsToSite(strapi, { ...current, ...changes });
      }
      return saved(await runtime.engine.editor.update(parseId(id), changes, revision));
    },
    async deleteTask(id) {
      if (!(await runtime.engine.editor.delete({ documentId: parseId(id) })))
        throw new UnknownTaskError(id);
    },
    countHeldTasks: async () => runtime.engine.around.database.run(tasks.countHeld),
    listHeldQueues: async () => runtime.engine.around.database.run(heldJobs.queueNames),
    releaseHeldTasks: async () => runtime.engine.editor.releaseHeld(),
  };
}
