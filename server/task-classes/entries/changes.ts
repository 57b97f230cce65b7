import type { Core, UID } from '@strapi/strapi';
import { hasDrafts, isLocalized, type Model } from '../../models';
import { inTurn } from './in-turn';
import type { Entry, Selection } from './selection';
import type { Walk } from './walk';

export type Change = (strapi: Core.Strapi, model: Model, entry: Entry) => Promise<unknown>;

type Action = (params: {
  documentId: string;
  locale?: string;
  data?: object;
}) => Promise<{ entries: { locale?: string | null }[] }>;

interface Documents extends Record<'publish' | 'unpublish' | 'delete' | 'update', Action> {
  count(params: object): Promise<number>;
}

/** Strapi's types know these calls only for a uid that is known when compiling. */
export function documentsOf(strapi: Core.Strapi, uid: string): Documents {
  return strapi.documents(uid as UID.ContentType) as never;
}

export const unpublishEntry: Change = (strapi, { uid }, { documentId, locale }) =>
  documentsOf(strapi, uid).unpublish({ documentId, locale });

export const deleteEntry: Change = (strapi, { uid }, { documentId, locale }) =>
  documentsOf(strapi, uid).delete({ documentId, locale });

/**
 * Sets the field on the draft and on the live version. Publishing the draft instead would put an
 * editor's unfinished changes online, and give an old entry today's `publishedAt`.
 */
export function setField(field: string, value: unknown): Change {
  return async (strapi, model, { documentId, locale }) => {
    const isShared = !locale || !isLocalized(model.attributes[field]!);
    const where = { documentId, ...(!isShared && { locale }) };
    const select = ['id', 'locale', 'updatedAt', 'publishedAt'];
    const versions = hasDrafts(model)
      ? await strapi.db.query(model.uid).findMany({ where, select })
      : [];
    await documentsOf(strapi, model.uid).update({ documentId, locale, data: { [field]: value } });

    for (const live of versions.filter(({ publishedAt }) => publishedAt)) {
      // The Content Manager shows "Modified" while a draft is newer than its live version.
      const isModified = versions.some(
        (other) => other.locale === live.locale && other.updatedAt > live.updatedAt,
      );
      const data = { [field]: value, ...(!isModified && { updatedAt: new Date() }) };
      await strapi.db.queryBuilder(model.uid).update(data).where({ id: live.id }).execute();
    }
  };
}

/** Tells whether the entry was changed: not if it has left the selection, or refuses. */
export async function applyChange(
  strapi: Core.Strapi,
  walk: Walk<unknown>,
  selection: Selection,
  entry: Entry,
  change: Change,
): Promise<boolean> {
  const changeIfSelected = async (): Promise<boolean> => {
    if (!(await selection.stillHas(entry))) return false;
    await change(strapi, selection.model, entry);
    return true;
  };
  try {
    // Triggered runs of one task overlap, and come to the same entries.
    return await inTurn(selection.model.uid, entry.documentId, () =>
      strapi.db.transaction(changeIfSelected),
    );
  } catch (error) {
    walk.noteFailure(selection.label(entry), error);
    return false;
  }
}
