import type { Core } from '@strapi/strapi';
import { contentTypes } from '@strapi/utils';
import { type Attribute, type Model, modelOf } from '../models';

type Row = Record<string, unknown>;

interface BlockNode {
  type?: string;
  text?: string;
  children?: BlockNode[];
  image?: { alternativeText?: string; caption?: string };
}

const INDEXED = ['string', 'text', 'richtext', 'blocks', 'component', 'dynamiczone'];
/** Tags, entities and the targets of links. */
const MARKUP = /<\/?[a-z!][^<>]*>|&#?\w{1,10};|\]\([^()\s]*/gi;

/** The fields whose words anyone may find. */
export function publicFields(model: Model): [string, Attribute][] {
  return Object.entries(model.attributes).filter(
    ([name, attribute]) =>
      INDEXED.includes(attribute.type) &&
      !['locale', 'documentId'].includes(name) &&
      !attribute.private &&
      (attribute as { searchable?: boolean }).searchable !== false &&
      !contentTypes.isPrivateAttribute(model as never, name),
  );
}

/** The part of a query that reads those fields, and no other. */
export function publicQuery(
  strapi: Core.Strapi,
  model: Model,
): { select: string[]; populate: Row } {
  const of = (uid: string): Row => publicQuery(strapi, modelOf(strapi, uid));
  const query = { select: ['id'], populate: {} as Row };
  for (const [name, { component, components }] of publicFields(model)) {
    if (component) query.populate[name] = of(component);
    else if (components)
      query.populate[name] = { on: Object.fromEntries(components.map((uid) => [uid, of(uid)])) };
    else query.select.push(name);
  }
  return query;
}

export function publicText(strapi: Core.Strapi, model: Model, row: Row): string {
  const texts = publicFields(model).flatMap(([name, { type, component }]) => {
    const value = row[name];
    if (value === null || value === undefined) return [];
    if (type === 'richtext') return String(value).replaceAll(MARKUP, ' ');
    if (type === 'blocks') return [value as BlockNode].flat().map(blockText);
    if (typeof value !== 'object') return String(value);
    return [value as Row]
      .flat()
      .map((part) =>
        publicText(strapi, modelOf(strapi, component ?? String(part['__component'])), part),
      );
  });
  return texts.join('\n');
}

/** Pieces of text that differ only in their marks are parts of the same words. */
function blockText(node: BlockNode | null): string {
  const { type, text, children, image } = node ?? {};
  if (typeof text === 'string') return text;
  const inner = Array.isArray(children) ? children.map(blockText).join('') : '';
  if (type === 'link') return inner;
  return [inner, image?.alternativeText, image?.caption, ''].join('\n');
}
