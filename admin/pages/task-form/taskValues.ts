import type { TaskBody } from '#server/http/requests';
import type { TaskClass } from '../../api/choices';
import type { Task } from '../../api/tasks';
import {
  fromParamValues,
  parametersOf,
  readFilters,
  toParamValues,
  type OnFault,
  type ParamValues,
} from './parameters/parameters';
import {
  defaultSchedule,
  fromScheduleValues,
  toScheduleValues,
  type ScheduleValues,
} from './schedule/scheduleValues';

type PlainField =
  'site' | 'enabled' | 'deleteAfterRun' | 'missed' | 'overlap' | 'startAt' | 'endAt';

export interface TriggerValues {
  /** While it is null, that of the parameters is meant. */
  contentType: string | null;
  events: string[];
  filters: string | null;
  /** In seconds, under the name by which the server's errors find it. */
  debounceMs: number | null;
}

/** What the form holds. Its paths are those of the request, so errors find their fields. */
export type TaskValues = Pick<Task, PlainField> & {
  name: string | null;
  description: string | null;
  taskClass: string | null;
  params: ParamValues;
  schedule: ScheduleValues;
  timeZone: string;
  triggers: TriggerValues[];
};

export interface Fault {
  path: string[];
  fault: Parameters<OnFault>[1];
}

export const classNamed = (classes: TaskClass[], wanted: unknown): TaskClass | undefined =>
  classes.find(({ name }) => name === wanted);

export function toTriggerValues(trigger: Partial<Task['triggers'][number]>): TriggerValues {
  const { contentType = null, events = [], filters, debounceMs } = trigger;
  return {
    contentType,
    events,
    filters: filters ? JSON.stringify(filters, null, 2) : null,
    debounceMs: debounceMs === undefined ? null : debounceMs / 1000,
  };
}

/** When a new task of a class runs, until someone says otherwise. */
export function suggestedTiming(
  taskClass: TaskClass | undefined,
  timeZone: string,
): Pick<TaskValues, 'schedule' | 'triggers'> {
  const { suggests } = taskClass ?? {};
  if (!suggests) return { schedule: defaultSchedule, triggers: [] };
  return {
    schedule: toScheduleValues((suggests.schedule ?? null) as Task['schedule'], timeZone),
    triggers: suggests.triggers?.map(toTriggerValues) ?? [],
  };
}

export function newTaskValues(site: string | null, taskClass: TaskClass | undefined): TaskValues {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return {
    name: null,
    description: null,
    taskClass: taskClass?.name ?? null,
    params: taskClass ? toParamValues(parametersOf(taskClass), {}) : {},
    ...suggestedTiming(taskClass, timeZone),
    timeZone,
    startAt: null,
    endAt: null,
    site,
    enabled: true,
    deleteAfterRun: false,
    missed: 'once',
    overlap: 'skip',
  };
}

export function toTaskValues(task: Task, classes: TaskClass[]): TaskValues {
  const { name, description, taskClass, timeZone, startAt, endAt, site } = task;
  const { enabled, deleteAfterRun, missed, overlap } = task;
  return {
    name,
    description,
    taskClass,
    params: toParamValues(parametersOf(classNamed(classes, taskClass)), task.params),
    schedule: toScheduleValues(task.schedule, timeZone),
    timeZone,
    startAt,
    endAt,
    triggers: task.triggers.map(toTriggerValues),
    site,
    enabled,
    deleteAfterRun,
    missed,
    overlap,
  };
}

/** The request for these values, and the faults that the server would name in a programmer's words. */
export function readTaskValues(
  values: TaskValues,
  classes: TaskClass[],
): { body: TaskBody; faults: Fault[] } {
  const faults: Fault[] = [];
  const onFault: OnFault = (path, fault) => void faults.push({ path, fault });
  const required = (value: string | null | undefined, ...path: string[]): string => {
    if (!value?.trim()) onFault(path, 'required');
    return value ?? '';
  };

  const parameters = parametersOf(classNamed(classes, values.taskClass));
  const params = fromParamValues(parameters, values.params, onFault);
  const impliedType = (params as { contentType?: string } | undefined)?.contentType;
  const triggers = values.triggers.map(({ contentType, events, filters, debounceMs }, index) => {
    const path = ['triggers', String(index)];
    required(events[0], ...path, 'events');
    return {
      contentType: required(contentType ?? impliedType, ...path, 'contentType'),
      events,
      filters: filters ? readFilters(filters, [...path, 'filters'], onFault) : undefined,
      debounceMs: debounceMs ? Math.round(debounceMs * 1000) : undefined,
    };
  });

  const name = required(values.name, 'name');
  const taskClass = required(values.taskClass, 'taskClass');
  const schedule = fromScheduleValues(values.schedule);
  return { body: { ...values, name, taskClass, params, schedule, triggers }, faults };
}

/** An edit sends only what changed, so that untouched secrets need no retyping. */
export function changesBetween(before: TaskBody, after: TaskBody): TaskBody {
  const differs = (field: string): boolean =>
    JSON.stringify(after[field as keyof TaskBody]) !==
    JSON.stringify(before[field as keyof TaskBody]);
  const changed = Object.entries(after).filter(
    ([field]) =>
      differs(field) ||
      (field === 'params' && differs('taskClass')) ||
      // The form shows a one-off's date as it reads in the zone.
      (field === 'schedule' && differs('timeZone')),
  );
  return Object.fromEntries(changed);
}
