import type { Core, UID } from '@strapi/strapi';
import type { Settings } from '../config';
import { InputError } from '../engine/input-error';

export interface Site {
  key: string;
  name: string;
}

type Sites = Settings['sites'];

export async function listSites(strapi: Core.Strapi, sites: Sites): Promise<Site[]> {
  if (Array.isArray(sites)) return sites;
  const { contentType, key, name } = sites;
  // Newest rows first, so that the map keeps the oldest of a site's drafts and locales.
  const rows = await strapi.db
    .query(contentType)
    .findMany({ select: [key, name], orderBy: { id: 'desc' } });
  const byKey = new Map<string, Site>();
  for (const row of rows) {
    if (row[key])
      byKey.set(String(row[key]), { key: String(row[key]), name: String(row[name] || row[key]) });
  }
  return [...byKey.values()].sort((a, b) => a.name.localeCompare(b.name));
}

/** Only a configured list is checked: a collection's sites come and go while the site runs. */
export function assertKnownSite(sites: Sites, site: string | null | undefined): void {
  if (!site || !Array.isArray(sites) || sites.length === 0) return;
  if (sites.some(({ key }) => key === site)) return;
  const keys = sites.map(({ key }) => key).join(', ');
  throw InputError.at(['site'], `"${site}" is not one of the configured sites: ${keys}`);
}

export function assertSiteCollection(strapi: Core.Strapi, sites: Sites): void {
  if (Array.isArray(sites)) return;
  const refusal = (key: string, message: string): Error =>
    new Error(`Error regarding task-manager config: sites.${key}: ${message}`);
  const model = strapi.contentTypes[sites.contentType as UID.ContentType];
  if (!model) throw refusal('contentType', `There is no content type "${sites.contentType}"`);
  for (const key of ['key', 'name'] as const) {
    if (sites[key] !== 'documentId' && !(sites[key] in model.attributes)) {
      throw refusal(key, `${sites.contentType} has no field "${sites[key]}"`);
    }
  }
}
