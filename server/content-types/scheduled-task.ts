import { TASKS } from '../store/tables';
import { hidden, json, time } from './attributes';

export const scheduledTask = {
  kind: 'collectionType',
  collectionName: TASKS,
  info: {
    singularName: 'scheduled-task',
    pluralName: 'scheduled-tasks',
    displayName: 'Scheduled task',
  },
  options: { draftAndPublish: false },
  pluginOptions: hidden(),
  attributes: {
    key: { type: 'string' },
    name: { type: 'string' },
    description: { type: 'text' },
    taskClass: { type: 'string' },
    queue: { type: 'string' },
    params: json(),
    schedule: json(),
    triggers: json(),
    hasTriggers: { type: 'boolean' },
    timeZone: { type: 'string' },
    startAt: time(),
    endAt: time(),
    site: { type: 'string' },
    enabled: { type: 'boolean' },
    deleteAfterRun: { type: 'boolean' },
    missed: { type: 'enumeration', enum: ['once', 'all', 'skip'] },
    overlap: { type: 'enumeration', enum: ['skip', 'wait', 'allow'] },
    nextRunAt: time(),
    countFrom: time(),
    lastRun: json(),
    declaredEnabled: { type: 'boolean' },
    installation: { type: 'string' },
    revision: { type: 'biginteger' },
  },
  indexes: [
    { name: 'task_manager_tasks_key', columns: ['key'], type: 'unique' },
    { name: 'task_manager_tasks_due', columns: ['next_run_at', 'id'] },
    { name: 'task_manager_tasks_triggers', columns: ['has_triggers'] },
  ],
};
