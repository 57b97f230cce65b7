import type { PluginAction } from '#server/http/permissions';

function permission(action: PluginAction): { action: string; subject: null } {
  return { action: `plugin::task-manager.${action}`, subject: null };
}

export const permissions = {
  readTasks: permission('read-tasks'),
  editTasks: permission('edit-tasks'),
  executeTasks: permission('execute-tasks'),
  readJobs: permission('read-jobs'),
  controlRunner: permission('control-runner'),
};
