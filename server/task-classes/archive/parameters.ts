import type { Core } from '@strapi/strapi';
import { z } from 'zod';
import { InputError, options } from '../../index';
import { valueSchema } from '../../models/field-values';
import type { Model } from '../../models';
import * as shared from '../entries/parameters';

const STRAPIS_FIELDS = ['createdAt', 'updatedAt', 'publishedAt', 'locale', 'documentId'];

const shape = options({
  contentType: shared.contentType,
  action: z.enum(['unpublish', 'set', 'delete']).meta({ title: 'Action' }),
  olderThanDays: shared.days.optional().meta({ title: 'Older than (days)' }),
  keepNewest: z.int().min(0).max(1_000_000).optional().meta({
    title: 'Beyond the newest',
    description: 'How many of the matching entries stay, in each locale',
  }),
  dateField: z.string().trim().default('createdAt').meta({
    title: 'Date field',
    description: 'It tells how old an entry is',
    input: 'field',
  }),
  entries: shared.entries.meta({
    title: 'Entries',
    description: 'All if empty; only the published ones for "unpublish"',
  }),
  filters: shared.filters,
  field: z.string().trim().optional().meta({ title: 'Field to set', input: 'field' }),
  // The form draws a text field, and the text is read as the chosen field's type.
  value: z
    .union([z.string(), z.number(), z.boolean()])
    .optional()
    .meta({ title: 'Value to set', type: 'string' }),
});

export type ArchiveParams = z.output<typeof shape>;

export const choiceOf = (params: ArchiveParams): ArchiveParams => ({
  ...params,
  entries: params.entries ?? (params.action === 'unpublish' ? 'published' : 'all'),
});

export function archiveParams(strapi: Core.Strapi): z.ZodType<ArchiveParams> {
  return shape.superRefine(
    shared.refinement((given) => {
      const params = choiceOf(given);
      const model = shared.checkChoice(strapi, params);
      shared.checkDateField(model, params);
      if (params.olderThanDays === undefined && params.keepNewest === undefined) {
        throw InputError.at(['olderThanDays'], 'Set this, keepNewest or both');
      }
      if (params.action === 'unpublish') shared.checkUnpublishing(model, params, 'action');
      if (params.action === 'set') valueToSet(model, params);
      else if (params.field) throw InputError.at(['field'], 'Only for the action "set"');
    }),
  );
}

export function valueToSet(model: Model, { field = '', value }: ArchiveParams): unknown {
  const settable = Object.entries(model.attributes).filter(
    ([name, attribute]) => valueSchema(attribute) && !STRAPIS_FIELDS.includes(name),
  );
  const attribute = settable.find(([name]) => name === field)?.[1];
  if (!attribute) {
    throw InputError.at(['field'], `Expected one of ${settable.map(([name]) => name).join(', ')}`);
  }
  const { data, error } = valueSchema(attribute)!.safeParse(value);
  if (error) throw InputError.at(['value'], error.issues[0]!.message);
  return data;
}
