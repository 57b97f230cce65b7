import type { Core, UID } from '@strapi/strapi';
import { isLocalized, modelOf } from '../models';
import type { ContentEvent } from '../engine/classes/task-class';
import type { ContentEventName } from '../store/stored-trigger';

/** One call to the Document Service. */
export interface DocumentCall {
  uid: UID.ContentType;
  action: string;
  params: { documentId?: string; locale?: unknown; status?: string; fields?: unknown };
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

async function localesOf(strapi: Core.Strapi, { uid, params }: DocumentCall): Promise<string[]> {
  const where = { documentId: params.documentId };
  const rows = await strapi.db.query(uid).findMany({ select: ['locale'], where });
  return [...new Set(rows.map(({ locale }) => locale))];
}

/** The events that a delete or an unpublish may turn out to be, before it is made. */
export async function foresee(strapi: Core.Strapi, call: DocumentCall): Promise<ContentEvent[]> {
  const { documentId, locale: asked } = call.params;
  if (!documentId) return [];
  let locales: (string | null)[] = [null];
  if (isLocalized(modelOf(strapi, call.uid))) {
    locales = (await localesOf(strapi, call)).filter(
      (locale) => !asked || asked === '*' || [asked].flat().includes(locale),
    );
  }
  const name = EVENT_OF_ACTION[call.action]!;
  return locales.map((locale) => ({ name, contentType: call.uid, documentId, locale }));
}

/** Makes the call, and tells what it did: an event for each document and locale that it changed. */
export async function observe<Result>(
  strapi: Core.Strapi,
  call: DocumentCall,
  wanted: ContentEventName[],
  next: () => Result,
): Promise<{ result: Awaited<Result>; events: ContentEvent[] }> {
  const { uid, action, params } = call;
  const hasLocales = isLocalized(modelOf(strapi, uid));
  const mayAddLocale =
    hasLocales && action === 'update' && wanted.some((name) => name !== 'publish');
  const before = mayAddLocale ? await localesOf(strapi, call) : undefined;

  // The entries tell their locale only if it is among the fields that the caller selected.
  const fields = [params.fields ?? '*'].flat().flatMap((field) => String(field).split(','));
  const borrowsLocale = hasLocales && !fields.includes('*') && !fields.includes('locale');
  if (borrowsLocale) call.params = { ...params, fields: [...fields, 'locale'] };

  const result = await next();
  const isSingle = action === 'create' || action === 'update';
  // A site's own middleware may answer in Strapi's place, as one for soft deletes does.
  const entries = [isSingle ? result : Object(result).entries]
    .flat()
    .filter((entry): entry is Entry => Boolean(entry?.documentId));

  // A delete gives a draft and a published entry for each locale.
  const localeOf = (entry: Entry): string | null => (hasLocales ? (entry.locale ?? null) : null);
  const byLocale = new Map(entries.map((entry) => [localeOf(entry), entry.documentId]));
  if (borrowsLocale) for (const entry of entries) delete entry.locale;

  const events = [...byLocale].flatMap(([locale, documentId]) => {
    const isNewLocale = before?.every((known) => known !== locale);
    const names = [isNewLocale ? 'create' : EVENT_OF_ACTION[action]!];
    if (alsoPublishes(call)) names.push('publish');
    return names.map((name) => ({ name, contentType: uid, documentId, locale }));
  });
  return { result, events };
}
