import type { Core, UID } from '@strapi/strapi';
import { z } from 'zod';
import { options } from '../engine/fields';
import { InputError } from '../engine/input-error';
import { CONTENT_EVENTS, type Trigger } from '../store/stored-trigger';

export const triggerSchema = options({
  contentType: z.string().max(255),
  events: z.array(z.enum(CONTENT_EVENTS)).min(1, 'Name at least one event').max(20),
});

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
