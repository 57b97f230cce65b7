import type { Core, UID } from '@strapi/strapi';
import { InputError } from '../engine/input-error';
import type { Trigger } from '../store/stored-task';

/** A trigger that could never fire is a mistake that would otherwise pass in silence. */
export function assertTriggersCanFire(strapi: Core.Strapi, triggers: Trigger[]): void {
  for (const [index, { contentType, events }] of triggers.entries()) {
    const model = Object.hasOwn(strapi.contentTypes, contentType)
      ? strapi.contentTypes[contentType as UID.ContentType]
      : undefined;
    if (!model || contentType.startsWith('plugin::task-manager.')) {
      throw InputError.at(
        ['triggers', index, 'contentType'],
        `"${contentType}" is no content type to watch: write it as "api::article.article"`,
      );
    }
    if (!model.options?.draftAndPublish && events.some((event) => event.endsWith('publish'))) {
      throw InputError.at(
        ['triggers', index, 'events'],
        `${contentType} does not use Draft & Publish: use create, update and delete`,
      );
    }
  }
}
