import type { Core } from '@strapi/strapi';
import type { Model } from '../../../models';
import type { Filters } from '../../../index';
import { type Field, populateFor, type Row, toPortable } from '../portable';
import { Refusal } from './refusal';
import type { Wish } from './wishes';

/** A draft or a published version, in one locale. */
export interface Version {
  id: number;
  documentId: string;
  locale: string | undefined;
  isLive: boolean;
  updatedAt: string;
  /** Whether it lies outside the task's site. */
  isForeign: boolean;
  values: Row;
}

interface Search {
  model: Model;
  matchBy: string;
  /** Those that are to be compared. */
  fields: [string, Field][];
  siteFilters: Filters;
}

type Holder = Pick<Version, 'documentId' | 'locale'>;

/** The entries that a page of rows stands for, read with a few queries for all of them. */
export class Matches {
  readonly #holders = new Map<string, Holder[]>();
  readonly #versions = new Map<string, Version[]>();

  constructor(
    private readonly strapi: Core.Strapi,
    private readonly search: Search,
  ) {}

  async readAhead(wishes: Wish[]): Promise<void> {
    const keys = [...new Set(wishes.flatMap(({ key }) => key ?? []))];
    if (keys.length === 0) return;
    await this.#readHolders(keys);
    const ids = wishes.map((wish) => this.#candidates(wish)).filter((found) => found.length === 1);
    await this.#readVersions([...new Set(ids.flat())]);
  }

  /** All versions of the row's document, in all locales. None if it is new. */
  async versionsFor(wish: Wish): Promise<Version[]> {
    if (wish.key === undefined) return [];
    if (!this.#holders.has(wish.key)) await this.#readHolders([wish.key]);
    const [documentId, ...others] = this.#candidates(wish);
    if (others.length > 0)
      throw new Refusal(`${this.search.matchBy}: ${others.length + 1} entries have this value`);
    if (!documentId) return [];
    if (!this.#versions.has(documentId)) await this.#readVersions([documentId]);
    return this.#versions.get(documentId)!;
  }

  /** For a row that is about to be written: a later one may stand for the same entry. */
  forget({ key }: Wish, documentId: string | undefined): void {
    this.#holders.delete(key!);
    this.#versions.delete(documentId!);
  }

  forgetAll(): void {
    this.#holders.clear();
    this.#versions.clear();
  }

  #candidates({ key, locale }: Wish): string[] {
    const { model, matchBy } = this.search;
    const holders = this.#holders.get(key!) ?? [];
    const inLocale = holders.filter((holder) => !locale || holder.locale === locale);
    // A field that all locales share leads to the document of which this locale is yet to be made.
    const isShared = !model.attributes[matchBy]?.pluginOptions?.i18n?.localized;
    const found = inLocale.length === 0 && isShared ? holders : inLocale;
    return [...new Set(found.map(({ documentId }) => documentId))];
  }

  async #readHolders(keys: string[]): Promise<void> {
    const { model, matchBy, siteFilters } = this.search;
    for (const key of keys)
      this.#holders.set(
        key,
        matchBy === 'documentId' ? [{ documentId: key, locale: undefined }] : [],
      );
    if (matchBy === 'documentId') return;
    const rows = await this.strapi.db.query(model.uid).findMany({
      select: ['documentId', 'locale', matchBy],
      where: { $and: [{ [matchBy]: { $in: keys } }, siteFilters] },
    });
    for (const row of rows) this.#holders.get(String(row[matchBy]))?.push(row);
  }

  async #readVersions(documentIds: string[]): Promise<void> {
    if (documentIds.length === 0) return;
    const { model, fields, siteFilters } = this.search;
    const [entries, where] = [
      this.strapi.db.query(model.uid),
      { documentId: { $in: documentIds } },
    ];
    const rows = await entries.findMany({ where, populate: populateFor(this.strapi, fields) });
    const isScoped = Object.keys(siteFilters).length > 0;
    const own = isScoped
      ? await entries.findMany({ select: ['id'], where: { $and: [where, siteFilters] } })
      : rows;
    const ownIds = new Set(own.map(({ id }) => id));
    for (const documentId of documentIds) this.#versions.set(documentId, []);
    for (const row of rows) {
      this.#versions.get(row.documentId)?.push({
        id: row.id,
        documentId: row.documentId,
        locale: row.locale ?? undefined,
        isLive: Boolean(row.publishedAt),
        updatedAt: row.updatedAt,
        isForeign: !ownIds.has(row.id),
        values: toPortable(this.strapi, fields, row),
      });
    }
  }
}
