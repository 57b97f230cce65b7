import type { Core } from '@strapi/strapi';
import { z } from 'zod';
import { filtersSchema, InputError, parseFilters, type Permission } from '../../index';
import { attributeOf, findContentType, hasDrafts, MEDIA, type Model } from '../../models';
import type { Choice } from './selection';

// The parameters that classes which work on entries have in common.

export const contentType = z.string().trim().meta({ title: 'Content type', input: 'contentType' });

export const filters = filtersSchema.optional().meta({
  title: 'Filters',
  description: 'Only the entries that match, such as { "status": { "$eq": "junk" } }',
  input: 'filters',
});

export const entries = z.enum(['all', 'published', 'unpublished']).optional();

export const days = z.int().min(0).max(36_500);

export const contentPermission = (action: string, subject: string): Permission => ({
  action: `plugin::content-manager.explorer.${action}`,
  subject,
});

/** Makes a Zod refinement of a check that throws an InputError. */
export function refinement<Params>(
  check: (params: Params) => void,
): (params: Params, context: z.RefinementCtx) => void {
  return (params, context) => {
    if (context.issues.length > 0) return;
    try {
      check(params);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      for (const fault of error.faults) context.addIssue({ code: 'custom', ...fault });
    }
  };
}

/** Gives the model, if the entries can be selected as asked. */
export function checkChoice(strapi: Core.Strapi, choice: Choice): Model {
  const model = findContentType(strapi, choice.contentType);
  if (!model || model.uid === MEDIA || /^(admin::|plugin::task-manager\.)/.test(model.uid)) {
    throw InputError.at(
      ['contentType'],
      'Expected a content type of the Content Manager, such as "api::article.article"',
    );
  }
  const parsed = parseFilters(strapi, model.uid, choice.filters);
  if (namesPublishedAt(parsed)) assertPublished(model, choice, 'filters');
  if (!hasDrafts(model) && choice.entries === 'unpublished') {
    throw InputError.at(['entries'], `${model.uid} does not use Draft & Publish`);
  }
  return model;
}

export function checkDateField(model: Model, choice: Choice & { dateField: string }): void {
  const isDate = (name: string): boolean =>
    ['date', 'datetime'].includes(attributeOf(model, name)?.type ?? '');
  if (!isDate(choice.dateField)) {
    const known = Object.keys(model.attributes).filter(isDate).join(', ');
    throw InputError.at(['dateField'], `Expected a date field of ${model.uid}: ${known}`);
  }
  if (choice.dateField === 'publishedAt') assertPublished(model, choice, 'dateField');
}

/** Unpublishing needs Draft & Publish, and goes by what is live. */
export function checkUnpublishing(model: Model, { entries: which }: Choice, key: string): void {
  if (!hasDrafts(model)) throw InputError.at([key], `${model.uid} does not use Draft & Publish`);
  if (which !== 'published') {
    throw InputError.at(['entries'], 'Only published entries can be unpublished');
  }
}

/** Every entry has a draft, so `publishedAt: { $null: true }` would match the live ones too. */
function assertPublished(model: Model, choice: Choice, key: string): void {
  if (!hasDrafts(model) || choice.entries === 'published') return;
  throw InputError.at(
    [key],
    'A draft never has a publishedAt: set entries to "published" to use it, or to "unpublished" for the entries that are not live',
  );
}

function namesPublishedAt(condition: object): boolean {
  return Object.entries(condition).some(
    ([key, value]) => key === 'publishedAt' || (/^[$\d]/.test(key) && namesPublishedAt(value)),
  );
}
