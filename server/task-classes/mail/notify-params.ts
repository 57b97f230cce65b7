import type { Core } from '@strapi/strapi';
import { z } from 'zod';
import { filtersSchema, InputError, parseFilters } from '../../index';
import { attributeOf, findContentType } from '../../models';
import { addressLines, oneAddress } from '../../mail/addresses';
import { templateSchema } from './template';

const fields = z.strictObject({
  to: addressLines.optional().meta({
    title: 'Recipients: a list',
    description: 'One address a line, or with commas between them',
    input: 'multiline',
  }),
  role: z.string().min(1).optional().meta({
    title: 'Recipients: an admin role',
    description: 'Its name, such as Editor',
  }),
  contentType: z
    .string()
    .optional()
    .meta({ title: 'Recipients: a collection', input: 'contentType' }),
  field: z.string().default('email').meta({ title: 'Its address field', input: 'field' }),
  filters: filtersSchema.optional().meta({ title: 'Its filters', input: 'filters' }),
  subject: templateSchema('text').meta({
    title: 'Subject',
    description: 'Such as: New: {{entry.title}}',
  }),
  text: templateSchema('text').optional().meta({
    title: 'Text',
    description: 'Such as: Hello {{recipient.name}}, we have published {{entry.title}}.',
    input: 'multiline',
  }),
  html: templateSchema('html').optional().meta({ title: 'HTML', input: 'multiline' }),
  replyTo: oneAddress.optional().meta({ title: 'Reply to' }),
});

export type NotifyParams = z.output<typeof fields>;

export function notifyParams(strapi: Core.Strapi): z.ZodType<NotifyParams> {
  return fields.superRefine(({ to, role, contentType, field, filters, text, html }, context) => {
    const refuse = (path: string[], message: string): void =>
      context.addIssue({ code: 'custom', path, message });
    if (!text && !html) refuse(['text'], 'Give a text, HTML or both');
    if ([to, role, contentType].filter(Boolean).length !== 1) {
      return refuse(['to'], 'Name the recipients in one way: by to, role or contentType');
    }
    if (!contentType) {
      const hasFilters = Object.keys(filters ?? {}).length > 0;
      if (hasFilters) refuse(['filters'], 'Filters need a contentType');
      return;
    }

    const model = findContentType(strapi, contentType);
    if (!model) {
      return refuse(['contentType'], 'Expected a collection, such as "api::reader.reader"');
    }
    if (!['email', 'string', 'text'].includes(attributeOf(model, field)?.type ?? '')) {
      refuse(['field'], `${contentType} has no e-mail or text field "${field}"`);
    }
    try {
      parseFilters(strapi, contentType, filters);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      for (const { path, message } of error.faults) refuse(path, message);
    }
  });
}
