import type { Core } from '@strapi/strapi';
import { parseFilters } from '../content/filters';
import { findContentType, hasDrafts } from '../models';
import { siteLinkOf } from '../content/site-scope';
import { InputError } from '../engine/input-error';
import type { Trigger } from '../store/stored-trigger';
import { runtimeOf } from './runtime';

export { triggerSchema } from '../engine/classes/trigger-schema';

/** A trigger that could never fire is a mistake that would otherwise pass in silence. */
export function assertTriggersCanFire(strapi: Core.Strapi, triggers: Trigger[]): void {
  for (const [index, { contentType, events, filters }] of triggers.entries()) {
    const model = findContentType(strapi, contentType);
    if (!model || contentType.startsWith('plugin::task-manager.')) {
      throw InputError.at(
        ['triggers', index, 'contentType'],
        `"${contentType}" is no content type to watch: write it as "api::article.article"`,
      );
    }
    if (!hasDrafts(model) && events.some((event) => event.endsWith('publish'))) {
      throw InputError.at(
        ['triggers', index, 'events'],
        `${contentType} does not use Draft & Publish: use create, update and delete`,
      );
    }
    parseFilters(strapi, contentType, filters, ['triggers', index, 'filters']);
  }
}

interface SiteWork {
  taskClass: string;
  params: unknown;
  triggers: Trigger[];
  site: string | null;
}

/** Refuses a site's task that watches, or works on, a type whose entries belong to no site. */
export function assertKeepsToSite(strapi: Core.Strapi, task: SiteWork): void {
  if (task.site === null) return;
  const schema = runtimeOf(strapi).registry.find(task.taskClass)?.parameters.jsonSchema;
  const worksOn = Object.entries(schema?.properties ?? {})
    .filter(([, property]) => typeof property === 'object' && property.input === 'contentType')
    .map(([name]) => (task.params as Record<string, unknown> | null)?.[name]);
  for (const uid of [...worksOn, ...task.triggers.map(({ contentType }) => contentType)]) {
    // What is no content type at all is refused by the class's own schema.
    if (typeof uid === 'string' && findContentType(strapi, uid)) siteLinkOf(strapi, uid);
  }
}
