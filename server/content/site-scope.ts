import type { Core } from '@strapi/strapi';
import { InputError } from '../engine/input-error';
import { runtimeOf } from '../service/runtime';
import type { Filters } from '../store/stored-trigger';
import { modelOf } from '../models';

/** Where an entry names its site: in the field `key` of a relation, or, being a site, of itself. */
export interface SiteLink {
  relation: string | null;
  key: string;
}

/** Throws for a content type whose entries belong to no site. */
export function siteLinkOf(strapi: Core.Strapi, contentType: string): SiteLink {
  const { sites } = runtimeOf(strapi).settings;
  const refusal = (reason: string): InputError =>
    InputError.at(
      ['site'],
      `${contentType} has no site relation, so a site's task cannot keep to its own entries: make the task Global, or ${reason}`,
    );
  if (Array.isArray(sites)) throw refusal('configure sites as { contentType, relation }');
  if (contentType === sites.contentType) return { relation: null, key: sites.key };

  const relations = Object.entries(modelOf(strapi, contentType).attributes)
    .filter(
      ([name, { target }]) => target === sites.contentType && name === (sites.relation ?? name),
    )
    .map(([name]) => name);
  if (relations.length === 1) return { relation: relations[0]!, key: sites.key };
  if (relations.length > 1) throw refusal(`name one of ${relations.join(', ')} in sites.relation`);
  throw refusal(
    `add a relation ${sites.relation ? `"${sites.relation}" ` : ''}to ${sites.contentType}`,
  );
}

/** The filters that keep to one site's entries. For Global they match all. */
export function siteFilters(
  strapi: Core.Strapi,
  contentType: string,
  site: string | null,
): Filters {
  if (site === null) return {};
  const { relation, key } = siteLinkOf(strapi, contentType);
  return relation ? { [relation]: { [key]: site } } : { [key]: site };
}
