import type { PluginAction } from '#server/http/permissions';
import { useAuth } from '@strapi/strapi/admin';
import { useReach } from '../api/choices';
import { permission } from '../permissions';

interface Allowed {
  /** On some site, or on the one that is named. Null is Global. */
  may(action: PluginAction, site?: string | null): boolean;
  /** For what concerns the whole installation, which a role limited to some sites may not touch. */
  mayEverywhere(action: PluginAction): boolean;
  isSuperAdmin: boolean;
}

/** Which controls to show. The server checks every request again. */
export function useAllowed(): Allowed {
  const granted = useAuth('useAllowed', (auth) => auth.permissions);
  const roles = useAuth('useAllowed', (auth) => auth.user?.roles);
  const hasAny = granted.some(({ action }) => action.startsWith('plugin::task-manager.'));
  const { data: reach } = useReach(undefined, { skip: !hasAny });

  function may(wanted: PluginAction, site?: string | null): boolean {
    if (!granted.some(({ action }) => action === permission(wanted).action)) return false;
    const sites = reach?.[wanted];
    return site === undefined || sites === null || (sites ?? []).some((key) => key === site);
  }

  return {
    may,
    mayEverywhere: (action) => may(action, null),
    isSuperAdmin: roles?.some(({ code }) => code === 'strapi-super-admin') ?? false,
  };
}
