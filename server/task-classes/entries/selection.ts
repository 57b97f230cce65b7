import type { Core, UID } from '@strapi/strapi';
import { hasDrafts, isLocalized, labelField, type Model, modelOf } from '../../models';
import { type Filters, parseFilters, type Preview, siteFilters } from '../../index';

/** One locale of a document. */
export interface Entry extends Record<string, unknown> {
  id: number;
  documentId: string;
  locale?: string;
}

export interface Choice {
  contentType: string;
  filters?: Filters;
  /** Published entries are judged by their live version, the others by their draft. */
  entries?: 'all' | 'published' | 'unpublished';
}

/** A condition that no entry meets. An empty one would be met by all. */
export const NOTHING: Filters = { id: { $null: true } };

const PREVIEW_ITEMS = 50;

/** The entries of one content type that a task works on, in all locales. */
export class Selection {
  readonly model: Model;

  private constructor(
    private readonly strapi: Core.Strapi,
    private readonly choice: Choice,
    private readonly conditions: Filters[],
    private readonly fields: string[],
  ) {
    this.model = modelOf(strapi, choice.contentType);
  }

  /** Entries come with their label and `fields` only, so that a page stays small. */
  static of(
    strapi: Core.Strapi,
    choice: Choice,
    site: string | null,
    fields: string[] = [],
  ): Selection {
    const { contentType, filters } = choice;
    const model = modelOf(strapi, contentType);
    return new Selection(
      strapi,
      choice,
      [parseFilters(strapi, contentType, filters), siteFilters(strapi, contentType, site)],
      [...new Set([labelField(model), ...(isLocalized(model) ? ['locale'] : []), ...fields])],
    );
  }

  where(condition: Filters): Selection {
    return new Selection(this.strapi, this.choice, [...this.conditions, condition], this.fields);
  }

  count(): Promise<number> {
    return this.#documents.count(this.#query);
  }

  async list(sort: string[], limit: number, start = 0): Promise<Entry[]> {
    const query = { ...this.#query, fields: this.fields, sort, start, limit };
    return (await this.#documents.findMany(query)) as Entry[];
  }

  /** By id, so that a page costs the same however far in it lies, and whatever has gone before it. */
  async *pages(afterId: number, size: number): AsyncGenerator<Entry[]> {
    for (let lastId = afterId; ;) {
      const page = await this.where({ id: { $gt: lastId } }).list(['id'], size);
      if (page.length > 0) yield page;
      if (page.length < size) return;
      lastId = page.at(-1)!.id;
    }
  }

  /** An editor may have changed the entry since its page was read. */
  async stillHas({ id, documentId, locale }: Entry): Promise<boolean> {
    const rows = this.strapi.db.query(this.model.uid);
    if ((await rows.count({ where: { $and: [{ id }, ...this.conditions] } })) === 0) return false;
    if (this.choice.entries !== 'unpublished') return true;
    const live = { documentId, ...(locale && { locale }), publishedAt: { $notNull: true } };
    return (await rows.count({ where: live })) === 0;
  }

  label(entry: Entry): string {
    const name = String(entry[labelField(this.model)] || entry.documentId);
    return entry.locale ? `${name} (${entry.locale})` : name;
  }

  async preview(dateField: string): Promise<Preview> {
    const first = await this.list([`${dateField}:asc`, 'id:asc'], PREVIEW_ITEMS);
    const items = first.map((entry) => ({
      label: this.label(entry),
      detail: `${dateField}: ${entry[dateField]}`,
    }));
    return { items, total: await this.count() };
  }

  get #documents(): ReturnType<Core.Strapi['documents']> {
    return this.strapi.documents(this.model.uid as UID.ContentType);
  }

  get #query(): object {
    const { entries } = hasDrafts(this.model) ? this.choice : {};
    return {
      filters: { $and: this.conditions },
      locale: '*',
      status: entries === 'published' ? 'published' : 'draft',
      ...(entries === 'unpublished' && { publicationFilter: 'never-published' }),
    };
  }
}
