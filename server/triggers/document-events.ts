import type { Core, UID } from '@strapi/strapi';
import type { ContentEvent } from '../engine/classes/task-class';
import type { ContentEventName } from '../store/stored-trigger';

/** One call to the Document Service. */
export interface DocumentCall {
  uid: UID.ContentType;
  action: string;
  params: { documentId?: string; status?: string; fields?: unknown };
}

interface Entry {
  documentId: string;
  locale?: string | null;
}

const EVENT_OF_ACTION: Record<string, ContentEventName | undefined> = {
  create: 'create',
  clone: 'create',
  update: 'update',
  discardDraft: 'update',
  publish: 'publish',
  unpublish: 'unpublish',
  delete: 'delete',
};

export const isWrite = (action: string): boolean => EVENT_OF_ACTION[action] !== undefined;

/** Strapi publishes within such a call, without a second one for middlewares to see. */
const alsoPublishes = ({ action, params }: DocumentCall): boolean =>
  (action === 'create' || action === 'update') && params.status === 'published';

/** The events that a call may amount to. An update into a new locale is a create. */
export function possibleEvents(call: DocumentCall): ContentEventName[] {
  const events = [EVENT_OF_ACTION[call.action]!];
  if (call.action === 'update') events.push('create');
  return alsoPublishes(call) ? [...events, 'publish'] : events;
}

/** Makes the call, and tells what it did: an event for each document and locale that it changed. */
export async function observe<Result>(
  strapi: Core.Strapi,
  call: DocumentCall,
  wanted: ContentEventName[],
  next: () => Result,
): Promise<{ result: Awaited<Result>; events: ContentEvent[] }> {
  const { uid, action, params } = call;
  const i18n = strapi.contentType(uid).pluginOptions?.i18n as { localized?: boolean } | undefined;
  const mayAddLocale =
    i18n?.localized && action === 'update' && wanted.some((name) => name !== 'publish');
  const before: Entry[] | undefined = mayAddLocale
    ? await strapi.db
        .query(uid)
        .findMany({ select: ['locale'], where: { documentId: params.documentId } })
    : undefined;

  // The entries tell their locale only if it is among the fields that the caller selected.
  const fields = [params.fields ?? '*'].flat().flatMap((field) => String(field).split(','));
  const borrowsLocale = i18n?.localized && !fields.includes('*') && !fields.includes('locale');
  if (borrowsLocale) call.params = { ...params, fields: [...fields, 'locale'] };

  const result = await next();
  const isSingle = action === 'create' || action === 'update';
  const entries = (isSingle ? [result] : (result as { entries: unknown[] }).entries).filter(
    Boolean,
  ) as Entry[];

  // A delete gives a draft and a published entry for each locale.
  const byLocale = new Map(entries.map((entry) => [entry.locale ?? null, entry.documentId]));
  if (borrowsLocale) for (const entry of entries) delete entry.locale;

  const events = [...byLocale].flatMap(([locale, documentId]) => {
    const isNewLocale = before?.every((entry) => entry.locale !== locale);
    const names = [isNewLocale ? 'create' : EVENT_OF_ACTION[action]!];
    if (alsoPublishes(call)) names.push('publish');
    return names.map((name) => ({ name, contentType: uid, documentId, locale }));
  });
  return { result, events };
}
