import type { TaskBody } from '#server/http/requests';
import type { TaskClassInfo } from '#server/index';
import type { Task } from '../../api/tasks';
import { fromParamValues, parametersOf, toParamValues, type ParamValues } from './parameters';
import {
  defaultSchedule,
  fromScheduleValues,
  toScheduleValues,
  type ScheduleValues,
} from './scheduleValues';

type PlainField =
  'site' | 'enabled' | 'deleteAfterRun' | 'missed' | 'overlap' | 'startAt' | 'endAt';

/** What the form holds. Its paths are those of the request, so errors find their fields. */
export type TaskValues = Pick<Task, PlainField> & {
  name: string | null;
  description: string | null;
  taskClass: string | null;
  params: ParamValues;
  schedule: ScheduleValues;
  timeZone: string;
  triggers: { contentType: string | null; events: string[] }[];
};

export function newTaskValues(site: string | null): TaskValues {
  return {
    name: null,
    description: null,
    taskClass: null,
    params: {},
    schedule: defaultSchedule,
    timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
    startAt: null,
    endAt: null,
    triggers: [],
    site,
    enabled: true,
    deleteAfterRun: false,
    missed: 'once',
    overlap: 'skip',
  };
}

export function toTaskValues(task: Task, classes: TaskClassInfo[]): TaskValues {
  const { name, description, taskClass, timeZone, startAt, endAt, triggers, site } = task;
  const { enabled, deleteAfterRun, missed, overlap } = task;
  const parameters = parametersOf(classes.find((known) => known.name === taskClass));
  return {
    name,
    description,
    taskClass,
    params: toParamValues(parameters, task.params),
    schedule: toScheduleValues(task.schedule),
    timeZone,
    startAt,
    endAt,
    triggers,
    site,
    enabled,
    deleteAfterRun,
    missed,
    overlap,
  };
}

/** The server would refuse these too, but in words meant for a programmer. */
export function emptyRequiredFields(values: TaskValues, classes: TaskClassInfo[]): string[][] {
  const { name, taskClass, params, triggers } = values;
  const parameters = parametersOf(classes.find((known) => known.name === taskClass)) ?? [];
  const required: [string[], unknown][] = [
    [['name'], name?.trim()],
    [['taskClass'], taskClass],
  ];
  for (const { name: key } of parameters.filter((parameter) => parameter.required)) {
    required.push([['params', key], (params as Record<string, unknown>)[key]]);
  }
  for (const [index, { contentType, events }] of triggers.entries()) {
    required.push([['triggers', String(index), 'contentType'], contentType]);
    required.push([['triggers', String(index), 'events'], events[0]]);
  }
  return required.filter(([, value]) => (value ?? '') === '').map(([path]) => path);
}

export function toTaskBody(
  values: TaskValues,
  classes: TaskClassInfo[],
  onBadJson: (path: string[]) => void,
): TaskBody {
  const parameters = parametersOf(classes.find(({ name }) => name === values.taskClass));
  return {
    ...values,
    name: values.name ?? '',
    taskClass: values.taskClass ?? '',
    params: fromParamValues(parameters, values.params, onBadJson),
    schedule: fromScheduleValues(values.schedule),
    triggers: values.triggers.map(({ contentType, events }) => ({
      contentType: contentType ?? '',
      events,
    })),
  };
}

/**
 * An edit sends only what changed. So untouched secrets need no retyping, and what someone else
 * changed meanwhile in another field stays.
 */
export function changesBetween(before: TaskBody, after: TaskBody): TaskBody {
  const changed = Object.entries(after).filter(
    ([field, value]) =>
      JSON.stringify(value) !== JSON.stringify(before[field as keyof TaskBody]) ||
      (field === 'params' && before.taskClass !== after.taskClass),
  );
  return Object.fromEntries(changed);
}
