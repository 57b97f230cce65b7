import type { PluginAction } from '#server/http/permissions';

export function permission(action: PluginAction): { action: string; subject: null } {
  return { action: `plugin::task-manager.${action}`, subject: null };
}
