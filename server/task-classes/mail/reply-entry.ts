import type { Core, UID } from '@strapi/strapi';
import { errors } from '@strapi/utils';
import { attributeOf, findContentType, isLocalized, modelOf } from '../../models';
import { z } from '../../index';
import type { Reply } from '../../mail/replies/reply-reader';

const field = (title: string, description: string): z.ZodString =>
  z.string().meta({ title, description, input: 'field' });

const fields = z.strictObject({
  contentType: z.string().meta({ title: 'Collection for the replies', input: 'contentType' }),
  textField: field('Text field', 'A long text or Markdown field'),
  documentField: field('Document field', 'A relation to what was answered, or a text for its id'),
  emailField: field('Address field', "For the sender's address").optional(),
  nameField: field('Name field', "For the sender's name").optional(),
  publish: z.boolean().default(false).meta({
    title: 'Publish at once',
    description: 'With Draft & Publish, a reply is otherwise a draft',
  }),
});

/** Where a reply is stored. */
export type ReplyTarget = z.output<typeof fields>;

const FIELD_TYPES = {
  textField: ['text', 'richtext'],
  documentField: ['relation', 'string'],
  emailField: ['email', 'string'],
  nameField: ['string'],
};

/** What a `string` column holds. */
const MAX_NAME_LENGTH = 255;

export function replyTarget(strapi: Core.Strapi): z.ZodType<ReplyTarget> {
  return fields.superRefine((target, context) => {
    const refuse = (key: string, message: string): void =>
      context.addIssue({ code: 'custom', path: [key], message });
    const model = findContentType(strapi, target.contentType);
    if (!model)
      return refuse('contentType', 'Expected a collection, such as "api::comment.comment"');
    for (const [key, types] of Object.entries(FIELD_TYPES)) {
      const name = target[key as keyof typeof FIELD_TYPES];
      if (name === undefined || types.includes(attributeOf(model, name)?.type ?? '')) continue;
      refuse(key, `${model.uid} has no field "${name}" of the type ${types.join(' or ')}`);
    }
  });
}

/** Gives the new entry's `documentId`. A reply that does not fit is an error of Strapi's kind. */
export async function createEntry(
  strapi: Core.Strapi,
  { contentType, textField, documentField, emailField, nameField, publish }: ReplyTarget,
  { topic, email, name, text }: Reply,
): Promise<string> {
  const model = modelOf(strapi, contentType);
  const [{ documentId }, locale] = [topic, topic.locale ?? undefined];
  const { target } = model.attributes[documentField]!;
  if (target && target !== topic.contentType) {
    throw new errors.ValidationError(`"${documentField}" cannot point to ${topic.contentType}`);
  }
  const topics = strapi.documents(topic.contentType as UID.ContentType);
  if ((await topics.count({ filters: { documentId }, locale })) === 0) {
    throw new errors.ValidationError('The document that it answers has been deleted');
  }

  const isMarkdown = model.attributes[textField]!.type === 'richtext';
  const data = {
    // Without these signs there is no HTML, link or image.
    [textField]: isMarkdown
      ? text.replaceAll(/[<[\]&`]/g, (sign) => `&#${sign.charCodeAt(0)};`)
      : text,
    [documentField]: target ? { set: [{ documentId, locale }] } : documentId,
    ...(emailField && { [emailField]: email }),
    ...(nameField && { [nameField]: name.slice(0, MAX_NAME_LENGTH).toWellFormed() }),
  };
  const entry = await strapi.documents(contentType as UID.ContentType).create({
    data,
    locale: isLocalized(model) ? locale : undefined,
    status: publish ? 'published' : 'draft',
  });
  return entry.documentId;
}
