import type { Core } from '@strapi/strapi';
import { type Attribute, hasDrafts, isLocalized, type Model, modelOf } from '../../models';

// The form in which an entry lies in a file: nothing in it depends on one database's row ids.

export type Row = Record<string, unknown>;

export interface Field extends Attribute {
  relation?: string;
  mappedBy?: string;
  multiple?: boolean;
  repeatable?: boolean;
  required?: boolean;
  visible?: boolean;
  default?: unknown;
  conditions?: unknown;
}

const STRAPIS_OWN = [
  'createdAt',
  'updatedAt',
  'publishedAt',
  'firstPublishedAt',
  'locale',
  'localizations',
];

/** It names other entries, or media, by their `documentId`. */
export const isLink = ({ type }: Field): boolean => type === 'relation' || type === 'media';

export const isNested = ({ type }: Field): boolean =>
  type === 'component' || type === 'dynamiczone';

export const isList = (field: Field): boolean =>
  Boolean(field.multiple ?? field.repeatable ?? field.relation?.endsWith('Many')) ||
  field.type === 'dynamiczone';

/** A relation travels with the side that owns it. */
export function portableFields(model: Model): [string, Field][] {
  return Object.entries<Field>(model.attributes).filter(
    ([name, field]) =>
      !(STRAPIS_OWN.includes(name) && model.uid.includes('::')) &&
      name !== 'documentId' &&
      field.type !== 'password' &&
      !field.mappedBy &&
      !field.relation?.startsWith('morph') &&
      !field.target?.startsWith('admin::') &&
      !(field.target && field.visible === false),
  );
}

export const statusColumn = ({ attributes }: Model): string =>
  'status' in attributes ? '_status' : 'status';

export function columnsOf(model: Model): string[] {
  return [
    'documentId',
    ...(isLocalized(model) ? ['locale'] : []),
    ...(hasDrafts(model) ? [statusColumn(model)] : []),
    ...portableFields(model).map(([name]) => name),
    'createdAt',
  ];
}

export function populateFor(strapi: Core.Strapi, fields: [string, Field][]): Row {
  const of = (uid: string): Row => ({
    populate: populateFor(strapi, portableFields(modelOf(strapi, uid))),
  });
  const entries = fields.flatMap(([name, field]): [string, Row][] => {
    if (isLink(field)) return [[name, { select: ['id', 'documentId'] }]];
    if (field.component) return [[name, of(field.component)]];
    if (!field.components) return [];
    return [[name, { on: Object.fromEntries(field.components.map((uid) => [uid, of(uid)])) }]];
  });
  return Object.fromEntries(entries);
}

/** For a row that was read with `populateFor` of the same fields. */
export function toPortable(strapi: Core.Strapi, fields: [string, Field][], row: Row): Row {
  function convert(field: Field, value: unknown): unknown {
    if (field.type === 'time' && value)
      return Temporal.PlainTime.from(String(value)).toString({ fractionalSecondDigits: 3 });
    if (!isLink(field) && !isNested(field)) return value ?? null;
    const items = [(value ?? []) as Row[]].flat().map((item) => {
      if (isLink(field)) return item.documentId;
      const uid = field.component ?? String(item['__component']);
      const inner = toPortable(strapi, portableFields(modelOf(strapi, uid)), item);
      return field.component ? inner : { __component: uid, ...inner };
    });
    // A link can lead to both the draft and the published version.
    return isList(field) ? [...new Set(items)] : (items[0] ?? null);
  }
  return Object.fromEntries(fields.map(([name, field]) => [name, convert(field, row[name])]));
}
