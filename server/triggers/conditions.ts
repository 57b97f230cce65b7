import type { Core } from '@strapi/strapi';
import { parseFilters } from '../content/filters';
import { hasDrafts, modelOf } from '../models';
import { siteLinkOf } from '../content/site-scope';
import type { ContentEvent } from '../engine/classes/task-class';
import type { StoredTask } from '../store/stored-task';
import type { ContentEventName, Filters, Trigger } from '../store/stored-trigger';

const DRAFT = { publishedAt: { $null: true } };
const PUBLISHED = { publishedAt: { $notNull: true } };

/** The versions of an entry that filters are held against. */
const FILTERED: Record<ContentEventName, Filters> = {
  create: DRAFT,
  update: DRAFT,
  publish: PUBLISHED,
  unpublish: PUBLISHED,
  delete: {},
};

/** These take away what there is to look at, so the look comes before the write. */
export const isRemoval = (name: string): boolean => name === 'delete' || name === 'unpublish';

export const hasFilters = ({ filters = {} }: Trigger): boolean => Object.keys(filters).length > 0;

const parsedFilters = new WeakMap<Trigger, Filters>();

/** Asks the database about one event's entry, as far as tasks have conditions. */
export class Conditions {
  #sites: Promise<string[]> | undefined;

  constructor(
    private readonly strapi: Core.Strapi,
    private readonly event: ContentEvent,
  ) {}

  /** Of several that match, the one that waits least. Throws if the task no longer fits the schema. */
  async matchingTrigger({ site, triggers }: StoredTask): Promise<Trigger | undefined> {
    const { name, contentType } = this.event;
    // One look serves the tasks of all sites.
    if (site !== null && !(await (this.#sites ??= this.#readSites())).includes(site)) return;
    const watching = triggers
      .filter((trigger) => trigger.contentType === contentType && trigger.events.includes(name))
      .sort((a, b) => (a.debounceMs ?? 0) - (b.debounceMs ?? 0));
    for (const trigger of watching) {
      if (!hasFilters(trigger) || (await this.#passes(trigger))) return trigger;
    }
    return undefined;
  }

  async #passes(trigger: Trigger): Promise<boolean> {
    const { name, contentType } = this.event;
    const filters = parsedFilters.getOrInsertComputed(trigger, () =>
      parseFilters(this.strapi, contentType, trigger.filters),
    );
    const where = { $and: [this.#entry(FILTERED[name]), filters] };
    return (await this.strapi.db.query(contentType).count({ where })) > 0;
  }

  async #readSites(): Promise<string[]> {
    const { name, contentType } = this.event;
    const { relation, key } = siteLinkOf(this.strapi, contentType);
    // A published entry loses its relation to a site that is itself only a draft.
    const rows = await this.strapi.db.query(contentType).findMany({
      where: this.#entry(isRemoval(name) ? {} : DRAFT),
      select: relation ? ['id'] : [key],
      populate: relation ? { [relation]: { select: [key] } } : undefined,
    });
    const sites = relation ? rows.flatMap((row) => row[relation] ?? []) : rows;
    return sites.map((site) => String(site[key]));
  }

  #entry(version: Filters): Filters {
    const { contentType, documentId, locale } = this.event;
    return {
      documentId,
      ...(locale === null ? {} : { locale }),
      ...(hasDrafts(modelOf(this.strapi, contentType)) ? version : {}),
    };
  }
}
