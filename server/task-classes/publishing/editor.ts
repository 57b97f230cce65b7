import type { Core, UID } from '@strapi/strapi';
import { errors } from '@strapi/utils';
import { findContentType, hasDrafts, isLocalized, labelField, type Model } from '../../models';
import type { Target } from './target';

type Right = 'read' | 'publish';

/** What is used of the Content Manager's permission checker. */
interface Checker {
  can: Record<Right, () => boolean>;
  sanitizedQuery: Record<Right, (query: object) => Promise<{ filters?: object }>>;
}

export interface Asked {
  documentIds: string[];
  locale?: string;
}

export interface Found {
  target: Target;
  label: string;
}

/** An admin user or token, with the rights that the Content Manager gives them on one type. */
export class Editor {
  readonly #strapi: Core.Strapi;
  readonly #model: Model;
  readonly #checker: Checker;

  constructor(strapi: Core.Strapi, contentType: string, userAbility: unknown) {
    const model = findContentType(strapi, contentType);
    if (!model || !hasDrafts(model)) {
      throw new errors.NotFoundError('There is no such content type with Draft & Publish');
    }
    this.#strapi = strapi;
    this.#model = model;
    this.#checker = strapi
      .plugin('content-manager')
      .service('permission-checker')
      .create({ userAbility, model: model.uid });
  }

  /** Refuses one who has the right for no entry at all. */
  require(right: Right): this {
    if (this.#checker.can[right]()) return this;
    throw new errors.PolicyError(`You may not ${right} entries of this type`);
  }

  /** Those of the entries that exist, and that the right's conditions and locales allow. */
  async permitted(right: Right, asked: Asked): Promise<Found[]> {
    if (!this.#checker.can[right]()) return [];
    const [{ uid: contentType }, field] = [this.#model, labelField(this.#model)];
    const { filters: allowed = {} } = await this.#checker.sanitizedQuery[right]({});
    const hasLocales = isLocalized(this.#model);
    const entries = await this.#strapi.documents(contentType as UID.ContentType).findMany({
      filters: { $and: [{ documentId: { $in: asked.documentIds } }, allowed] },
      fields: hasLocales ? [field, 'locale'] : [field],
      locale: asked.locale,
    });
    return entries.map(({ documentId, ...entry }) => ({
      target: { contentType, documentId, locale: hasLocales ? entry.locale : undefined },
      label: entry[field] || documentId,
    }));
  }
}

/** Whether this admin user could publish the entry by hand now. */
export async function mayPublish(
  strapi: Core.Strapi,
  userId: number,
  { contentType, documentId, locale }: Target,
): Promise<boolean> {
  const user = await strapi.db
    .query('admin::user')
    .findOne({ where: { id: userId, isActive: true }, populate: ['roles'] });
  if (!user || user.blocked) return false;
  const ability = await strapi.service('admin::permission').engine.generateUserAbility(user);
  const editor = new Editor(strapi, contentType, ability);
  return (await editor.permitted('publish', { documentIds: [documentId], locale })).length > 0;
}
