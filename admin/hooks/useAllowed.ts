import { useAuth } from '@strapi/strapi/admin';
import { permissions } from '../permissions';

type Allowed = Record<keyof typeof permissions | 'superAdmin', boolean>;

/** Which controls to show. The server checks every request again. */
export function useAllowed(): Allowed {
  const granted = useAuth('useAllowed', (auth) => auth.permissions);
  const roles = useAuth('useAllowed', (auth) => auth.user?.roles);
  const holds = (wanted: { action: string }): boolean =>
    granted.some(({ action }) => action === wanted.action);

  return {
    readTasks: holds(permissions.readTasks),
    editTasks: holds(permissions.editTasks),
    executeTasks: holds(permissions.executeTasks),
    readJobs: holds(permissions.readJobs),
    controlRunner: holds(permissions.controlRunner),
    superAdmin: roles?.some(({ code }) => code === 'strapi-super-admin') ?? false,
  };
}
