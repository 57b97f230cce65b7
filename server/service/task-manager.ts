import type { Core } from '@strapi/strapi';
import { errors } from '@strapi/utils';
import type { JsonSchema } from '../engine/classes/secrets';
import type { Permission, TaskClass } from '../engine/classes/task-class';
import { InputError, parseInput, UnknownTaskError } from '../engine/input-error';
import * as facts from '../store/facts';
import * as tasks from '../store/tasks';
import * as inputs from './inputs';
import { type JobCalls, jobCalls } from './job-calls';
import { type Runtime, runtimeOf } from './runtime';
import { listSites, type Site } from './sites';
import { type TaskCalls, taskCalls } from './task-calls';

export interface TaskClassInfo {
  name: string;
  description: string | null;
  queue: string;
  paramsSchema: JsonSchema;
}

interface ClassCalls {
  /** Any time from `register` on. */
  define<Params = Record<string, unknown>>(taskClass: TaskClass<Params>): void;
  /** Those that are available. */
  listClasses(): Promise<TaskClassInfo[]>;
  /** Null for a class that declares none, or is unknown: it is for Super Admins only. */
  permissionsFor(taskClass: string, params: unknown): Promise<Permission[] | null>;
  /** The same for a saved task, whose secrets no caller has. Null if its parameters cannot be read. */
  permissionsForTask(documentId: string): Promise<Permission[] | null>;
}

interface RunnerCalls {
  /** Starts this process's runner, also in a Strapi that is not listening. */
  start(): Promise<void>;
  /** Gives back what has not started, and lets running jobs finish for `shutdownMs`. */
  stop(): Promise<void>;
  /** Starts the timer afresh. Running jobs go on. */
  restart(): Promise<void>;
  /** Restarts this timer, and those that run on other instances. */
  restartEverywhere(): Promise<void>;
  runnerStatus(): { runner: Runtime['settings']['runner']; running: boolean };
  /** The listener is awaited before each check. Gives the function that removes it. */
  beforeCheck(listener: () => unknown): () => void;
}

export interface TaskManager extends ClassCalls, JobCalls, TaskCalls, RunnerCalls {
  listSites(): Promise<Site[]>;
}

export function createTaskManager(strapi: Core.Strapi): TaskManager {
  const runtime = runtimeOf(strapi);
  const calls: TaskManager = {
    ...classCalls(runtime),
    ...jobCalls(runtime),
    ...taskCalls(strapi, runtime),
    ...runnerCalls(runtime),
    listSites: () => listSites(strapi, runtime.settings.sites),
  };
  const guarded = Object.entries(calls).map(([name, call]) => [name, withStrapiErrors(call)]);
  return Object.fromEntries(guarded);
}

function classCalls(runtime: Runtime): ClassCalls {
  const { registry } = runtime;
  return {
    define(taskClass) {
      registry.define(taskClass);
      if (runtime.isConnected) void runtime.engine.crew.worker?.announce();
    },
    async listClasses() {
      const classes: TaskClassInfo[] = [];
      for (const name of registry.names()) {
        const { description = null, queue, parameters, available } = registry.get(name);
        if (available && !(await available())) continue;
        classes.push({ name, description, queue, paramsSchema: parameters.jsonSchema });
      }
      return classes;
    },
    async permissionsFor(name, params) {
      const taskClass = registry.find(name);
      return (await taskClass?.permissions?.(taskClass.parameters.parse(params))) ?? null;
    },
    async permissionsForTask(documentId) {
      const task = await runtime.engine.around.database.run((sql) =>
        tasks.find(sql, { documentId }),
      );
      if (!task) return null;
      const taskClass = registry.find(task.taskClass);
      let params: unknown;
      try {
        params = taskClass?.parameters.load(task.params, () => {});
      } catch {
        return null;
      }
      return (await taskClass?.permissions?.(params)) ?? null;
    },
  };
}

function runnerCalls(runtime: Runtime): RunnerCalls {
  const { settings, checkListeners } = runtime;
  return {
    start: async () => runtime.timer.start(),
    stop: async () => runtime.timer.stop(settings.shutdownMs),
    restart: async () => runtime.timer.restart(),
    async restartEverywhere() {
      const { database, signals } = runtime.engine.around;
      await database.run(async (sql) => {
        await facts.set(sql, 'restart', crypto.randomUUID());
        signals.afterCommit(sql, 'tasks');
      });
      if (settings.runner === 'timer') await runtime.timer.restart();
    },
    runnerStatus: () => ({ runner: settings.runner, running: runtime.timer.isRunning }),
    beforeCheck(given) {
      const listener = parseInput(inputs.listener, given, ['listener']);
      checkListeners.add(listener);
      return () => void checkListeners.delete(listener);
    },
  };
}

type Call = (...args: unknown[]) => unknown;

function withStrapiErrors(call: Call): Call {
  return (...args) => {
    try {
      const result = call(...args);
      return result instanceof Promise ? result.catch(throwAsStrapiError) : result;
    } catch (error) {
      return throwAsStrapiError(error);
    }
  };
}

function throwAsStrapiError(error: unknown): never {
  if (error instanceof UnknownTaskError) throw new errors.NotFoundError(error.message);
  if (!(error instanceof InputError)) throw error;
  const faults = error.faults.map((fault) => ({ ...fault, name: 'ValidationError' }));
  throw new errors.ValidationError(error.message, { errors: faults });
}
