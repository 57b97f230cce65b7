import type { Knex } from 'knex';

/** The sites that a read is limited to, with null for Global. Undefined is all of them. */
export type SiteList = (string | null)[] | undefined;

export function isListed(sites: SiteList, site: string | null): boolean {
  return sites?.includes(site) ?? true;
}

export function whereSites(query: Knex.QueryBuilder, sites: SiteList): Knex.QueryBuilder {
  if (!sites) return query;
  const keys = sites.filter((site) => site !== null);
  return query.where((either) => {
    either.whereIn('site', keys);
    if (sites.includes(null)) either.orWhereNull('site');
  });
}
