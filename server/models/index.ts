import type { Core, Struct, UID } from '@strapi/strapi';

export const MEDIA = 'plugin::upload.file';

/** What is read here of any kind of attribute. */
export interface Attribute {
  type: string;
  target?: string;
  component?: string;
  components?: string[];
  enum?: string[];
  private?: boolean;
  pluginOptions?: { i18n?: { localized?: boolean } };
}

/** A content type or a component. */
export interface Model extends Pick<Struct.ContentTypeSchema, 'info' | 'options'> {
  uid: string;
  attributes: Record<string, Attribute>;
  pluginOptions?: Attribute['pluginOptions'];
}

export function modelOf(strapi: Core.Strapi, uid: string): Model {
  return strapi.getModel(uid as UID.Schema) as unknown as Model;
}

/** For a uid that someone typed. */
export function findContentType(strapi: Core.Strapi, uid: string): Model | undefined {
  return Object.hasOwn(strapi.contentTypes, uid) ? modelOf(strapi, uid) : undefined;
}

export function attributeOf(model: Model, name: string): Attribute | undefined {
  if (name === 'id') return { type: 'integer' };
  if (name === 'documentId') return { type: 'string' };
  return Object.hasOwn(model.attributes, name) ? model.attributes[name] : undefined;
}

export const hasDrafts = (model: Model | undefined): boolean =>
  Boolean(model?.options?.draftAndPublish);

export const isLocalized = ({ pluginOptions }: Model | Attribute): boolean =>
  Boolean(pluginOptions?.i18n?.localized);

/** The field by which people know an entry. */
export function labelField({ attributes }: Model): string {
  const named = ['title', 'name', ...Object.keys(attributes)].filter((name) => name !== 'locale');
  const isLabel = (name: string): boolean =>
    attributes[name]?.type === 'string' && !attributes[name].private;
  return named.find(isLabel) ?? 'documentId';
}

/** Tells one locale of a document from the other entries of its type. */
export const keyOf = ({ documentId, locale }: { documentId: string; locale?: unknown }): string =>
  `${locale ?? ''} ${documentId}`;
