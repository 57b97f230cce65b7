import { beforeAll } from 'vitest';
import { caller } from '../http/callers.ts';
import { useSite } from '../support/use-site.mts';

/** A site, and ways to call it from outside. */
export function useOutside(config: Record<string, unknown>) {
  const site = useSite({ config });
  async function withToken(type: string, permissions?: string[]) {
    const { accessKey } = await site.strapi
      .service('admin::api-token')
      .create({ name: crypto.randomUUID(), type, permissions, lifespan: null });
    return (path: string, method = 'GET') =>
      caller(site, accessKey)(method, `/api/task-manager/${path}`);
  }
  const fullAccess = Promise.withResolvers<Awaited<ReturnType<typeof withToken>>>();
  beforeAll(async () => fullAccess.resolve(await withToken('full-access')));
  const call = async (path: string, method?: string) => (await fullAccess.promise)(path, method);
  return { site, withToken, call };
}
