import type { JsonSchema } from '../engine/classes/secrets';
import type { Permission, TaskClass } from '../engine/classes/task-class';
import * as tasks from '../store/tasks';
import type { Runtime } from './runtime';

export interface TaskClassInfo {
  name: string;
  description: string | null;
  queue: string;
  paramsSchema: JsonSchema;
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
