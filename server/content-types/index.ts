import { job } from './job';
import { scheduledTask } from './scheduled-task';

export const TASK_UID = 'plugin::task-manager.scheduled-task';

export const contentTypes = {
  'scheduled-task': { schema: scheduledTask },
  job: { schema: job },
};
