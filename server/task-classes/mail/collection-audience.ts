import type { Core, UID } from '@strapi/strapi';
import { contentTypes } from '@strapi/utils';
import { hasDrafts, isLocalized, type Model, modelOf } from '../../models';
import { addressKey, type Audience, type Cursor, type Range } from './audience';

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
    repeated: await repeatedAddresses(strapi, model, field),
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

async function repeatedAddresses(
  strapi: Core.Strapi,
  model: Model,
  field: string,
): Promise<Set<string>> {
  const { tableName, attributes } = strapi.db.metadata.get(model.uid);
  const { columnName } = attributes[field] as { columnName: string };
  const query = strapi.db
    .getConnection(tableName)
    .select(strapi.db.connection.raw('lower(trim(??)) as address', [columnName]))
    .groupByRaw('1')
    .havingRaw('count(*) > 1');
  if (hasDrafts(model)) query.whereNotNull('published_at');
  const rows: { address: string | null }[] = await query;
  return new Set(rows.map(({ address }) => addressKey(address)));
}
