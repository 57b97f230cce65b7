import type { Core, UID } from '@strapi/strapi';
import { sanitize } from '@strapi/utils';
import type { ContentEvent } from '../engine/classes/task-class';

/** An event's entry as it is now, without relations or private fields. Null once it is deleted. */
export async function entryOfEvent(
  strapi: Core.Strapi,
  { name, contentType, documentId, locale }: ContentEvent,
): Promise<Record<string, unknown> | null> {
  const uid = contentType as UID.ContentType;
  const entry = await strapi.documents(uid).findOne({
    documentId,
    locale: locale ?? undefined,
    status: name === 'publish' ? 'published' : 'draft',
  });
  if (!entry) return null;
  const getModel = (model: string) => strapi.getModel(model as UID.Schema);
  const sanitized = sanitize.sanitizers.defaultSanitizeOutput(
    { schema: getModel(uid), getModel },
    entry as never,
  );
  return sanitized as Promise<Record<string, unknown>>;
}
