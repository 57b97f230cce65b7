import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Core, UID } from '@strapi/strapi';
import { contentTypes } from '@strapi/utils';
import { hasDrafts, isLocalized, type Model, modelOf } from '../../models';
import { type Audience, type Cursor, markOf, type Range, readAddress } from './audience';

const ROWS_AT_ONCE = 1000;

/** The published entries, in any locale, that match the filters. */
export async function collectionAudience(
  strapi: Core.Strapi,
  contentType: string,
  field: string,
  filters: object[],
): Promise<Audience> {
  const model = modelOf(strapi, contentType);
  const documents = strapi.documents(contentType as UID.ContentType);
  const shown = ['documentId', ...publicFields(model)];
  // Not by id, which changes each time that an entry is published.
  const order = isLocalized(model) ? ['documentId', 'locale'] : ['documentId'];
  const query = ({ after, upTo }: Range): object => ({
    status: 'published',
    locale: '*',
    filters: {
      $and: [...filters, after ? following(after) : {}, upTo ? { $not: following(upTo) } : {}],
    },
  });

  return {
    total: await documents.count(query({})),
    repeatedMarks: () => repeatedMarks(strapi, model, field),
    async read(range, limit) {
      const fields = [...new Set([field, ...order, ...shown])];
      const paged: object = { ...query(range), fields, sort: order, limit };
      return (await documents.findMany(paged)).map((entry) => ({
        cursor: order.map((name) => entry[name]),
        address: entry[field],
        fields: Object.fromEntries(shown.map((name) => [name, entry[name]])),
      }));
    },
  };
}

function following([documentId, locale]: Cursor): object {
  const later = { documentId: { $gt: documentId } };
  if (!locale) return later;
  return { documentId: { $gte: documentId }, $or: [later, { locale: { $gt: locale } }] };
}

function publicFields(model: Model): string[] {
  return Object.entries(model.attributes)
    .filter(([, attribute]) => contentTypes.isScalarAttribute(attribute as never))
    .filter(([, { type }]) => type !== 'password')
    .map(([name]) => name)
    .filter((name) => !contentTypes.isPrivateAttribute(model as never, name));
}

/** Not grouped by the database, which cannot tell that "Ann <ann@x>" is "ann@x". */
async function repeatedMarks(
  strapi: Core.Strapi,
  model: Model,
  field: string,
): Promise<Set<number>> {
  const { tableName, attributes } = strapi.db.metadata.get(model.uid);
  const { columnName } = attributes[field] as { columnName: string };
  const published = strapi.db.getConnection(tableName).select('id', { address: columnName });
  if (hasDrafts(model)) published.whereNotNull('published_at');
  published.orderBy('id').limit(ROWS_AT_ONCE);

  const marks: number[] = [];
  for (let afterId = 0; ; await nextTurn()) {
    const rows: { id: number; address: unknown }[] = await published
      .clone()
      .where('id', '>', afterId);
    marks.push(...rows.flatMap(({ address }) => readAddress(address) ?? []).map(markOf));
    if (rows.length < ROWS_AT_ONCE) break;
    afterId = rows.at(-1)!.id;
  }
  const sorted = Uint32Array.from(marks).sort();
  return new Set(sorted.filter((mark, index) => mark === sorted[index - 1]));
}
