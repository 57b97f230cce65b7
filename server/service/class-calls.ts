import type { Registry } from '../engine/classes/registry';
import type { JsonSchema } from '../engine/classes/secrets';
import type { Permission, Preview, Suggestions, TaskClass } from '../engine/classes/task-class';
import { InputError, parseInput } from '../engine/input-error';
import * as tasks from '../store/tasks';
import * as inputs from './inputs';
import type { Runtime } from './runtime';
import { assertKnownSite } from './sites';

export interface TaskClassInfo {
  name: string;
  description: string | null;
  queue: string;
  paramsSchema: JsonSchema;
  suggests: Suggestions | null;
  hasPreview: boolean;
}

export interface ClassCalls {
  /** Any time from `register` on. */
  define<Params = Record<string, unknown>>(taskClass: TaskClass<Params>): void;
  /** Those that are available. */
  listClasses(): Promise<TaskClassInfo[]>;
  /** Null for a class that declares none, or is unknown: it is for Super Admins only. */
  permissionsFor(taskClass: string, params: unknown): Promise<Permission[] | null>;
  /** The same for a saved task, whose secrets no caller has. Null if its parameters cannot be read. */
  permissionsForTask(documentId: string): Promise<Permission[] | null>;
  /** What a job with these parameters would touch now. It changes nothing. */
  preview(
    taskClass: string,
    params?: unknown,
    options?: { site?: string | null },
  ): Promise<Preview>;
}

export function classCalls(runtime: Runtime): ClassCalls {
  const { registry } = runtime;
  return {
    define(taskClass) {
      registry.define(taskClass);
      if (runtime.isConnected) void runtime.engine.crew.worker?.announce();
    },
    async listClasses() {
      const classes: TaskClassInfo[] = [];
      for (const name of registry.names()) {
        const {
          description = null,
          queue,
          parameters,
          available,
          suggests = null,
          preview,
        } = registry.get(name);
        if (available && !(await available())) continue;
        classes.push({
          name,
          description,
          queue,
          paramsSchema: parameters.jsonSchema,
          suggests,
          hasPreview: preview !== undefined,
        });
      }
      return classes;
    },
    async permissionsFor(name, params) {
      const taskClass = registry.find(name);
      return (await taskClass?.permissions?.(taskClass.parameters.parse(params))) ?? null;
    },
    async preview(name, params = {}, options = {}) {
      const { site = null } = parseInput(inputs.siteFilter, options);
      assertKnownSite(runtime.settings.sites, site);
      const { preview, parameters } = registry.get(name);
      if (!preview) throw InputError.at(['taskClass'], `"${name}" has no preview`);
      return preview({ params: parameters.parse(params), site });
    },
    async permissionsForTask(documentId) {
      const task = await runtime.engine.around.database.run((sql) =>
        tasks.find(sql, { documentId }),
      );
      return task ? permissionsForStored(registry, task) : null;
    },
  };
}

/** For a task or a job as it is stored. Null if its parameters cannot be read. */
export async function permissionsForStored(
  registry: Registry,
  stored: { taskClass: string; params: string },
): Promise<Permission[] | null> {
  const taskClass = registry.find(stored.taskClass);
  let params: unknown;
  try {
    params = taskClass?.parameters.load(stored.params, () => {});
  } catch {
    return null;
  }
  return (await taskClass?.permissions?.(params)) ?? null;
}
