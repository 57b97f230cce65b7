import type { Core } from '@strapi/strapi';

// The admin's useRBAC names its flags by an action's last segment, so each of these is distinct.
const displayNames = {
  'read-tasks': ['Tasks', 'Read'],
  'edit-tasks': ['Tasks', 'Create, edit and delete'],
  'execute-tasks': ['Tasks', 'Execute'],
  'read-jobs': ['Jobs', 'Read'],
  'control-runner': ['Runner', 'Run ASAP and restart the timer'],
} as const;

export type PluginAction = keyof typeof displayNames;

export function actionId(action: PluginAction): string {
  return `plugin::task-manager.${action}`;
}

/** Adds the plugin's permissions to Strapi's Roles screen. */
export async function registerPermissions(strapi: Core.Strapi): Promise<void> {
  await strapi.service('admin::permission').actionProvider.registerMany(
    Object.entries(displayNames).map(([uid, [subCategory, displayName]]) => ({
      section: 'plugins',
      pluginName: 'task-manager',
      uid,
      subCategory,
      displayName,
    })),
  );
}
