import type { Core } from '@strapi/strapi';

// The admin's useRBAC names its flags by an action's last segment, so each of these is distinct.
const displayNames = {
  'read-tasks': ['Tasks', 'Read'],
  'edit-tasks': ['Tasks', 'Create, edit and delete'],
  'execute-tasks': ['Tasks', 'Execute'],
  'read-jobs': ['Jobs', 'Read'],
  'manage-jobs': ['Jobs', 'Retry, cancel and pause queues'],
  'control-runner': ['Runner', 'Run ASAP, stop and restart the timer'],
  'edit-settings': ['Settings', 'Read and change'],
} as const;

/** These open no route. They are for the classes whose work no permission of Strapi's amounts to. */
const classPermissions = {
  'make-backups': ['Maintenance', 'Make backups'],
  'run-commands': ['Maintenance', 'Run programs'],
} as const;

export type PluginAction = keyof typeof displayNames;

export const PLUGIN_ACTIONS = Object.keys(displayNames) as PluginAction[];

export function actionId(action: PluginAction): string {
  return `plugin::task-manager.${action}`;
}

/** Adds the plugin's permissions to Strapi's Roles screen. */
export async function registerPermissions(strapi: Core.Strapi): Promise<void> {
  await strapi.service('admin::permission').actionProvider.registerMany(
    Object.entries({ ...displayNames, ...classPermissions }).map(
      ([uid, [subCategory, displayName]]) => ({
        section: 'plugins',
        pluginName: 'task-manager',
        uid,
        subCategory,
        displayName,
      }),
    ),
  );
}
