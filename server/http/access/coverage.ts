import type { Core, UID } from '@strapi/strapi';
import { z } from 'zod';

export interface RequiredPermission {
  action: string;
  subject?: string | undefined;
}

interface Rule {
  conditions?: unknown;
  matchesField(field: string): boolean;
}

/** The part of Strapi's CASL ability that is read here. */
export interface Ability {
  can(action: string): boolean;
  possibleRulesFor(action: string, subject: string): Rule[];
}

// i18n adds this condition to every permission on a localized type, even with all locales ticked.
const localeCondition = z.strictObject({
  $and: z.tuple([z.strictObject({ locale: z.strictObject({ $in: z.array(z.string()) }) })]),
});

/**
 * Whether the ability holds a permission for every entry, field and locale of its subject.
 * `ability.can` is not enough: it says yes when the permission holds for any one of them.
 */
export async function covers(
  strapi: Core.Strapi,
  ability: Ability,
  { action, subject }: RequiredPermission,
): Promise<boolean> {
  const rules = ability.possibleRulesFor(action, subject ?? 'all');
  const model = subject ? strapi.contentTypes[subject as UID.ContentType] : undefined;
  const fields: string[] = model
    ? strapi.service('admin::content-type').getNestedFields(model, {
        components: strapi.components,
      })
    : [];
  const coverEveryField = (granted: Rule[]): boolean =>
    granted.length > 0 && fields.every((field) => granted.some((rule) => rule.matchesField(field)));

  if (coverEveryField(rules.filter((rule) => !rule.conditions))) return true;
  if (!rules.some((rule) => rule.conditions)) return false;

  const locales: { code: string }[] =
    (await strapi.plugin('i18n')?.service('locales').find()) ?? [];
  return (
    locales.length > 0 &&
    locales.every(({ code }) => coverEveryField(rules.filter((rule) => holdsIn(code, rule))))
  );
}

function holdsIn(locale: string, { conditions }: Rule): boolean {
  if (!conditions) return true;
  return localeCondition.safeParse(conditions).data?.$and[0].locale.$in.includes(locale) ?? false;
}
