import { hash } from 'node:crypto';
import type { Core } from '@strapi/strapi';
import { labelField, type Model, modelOf } from '../../content/models';
import { type SiteLink, siteLinkOf } from '../../content/site-scope';
import { InputError } from '../../engine/input-error';
import { runtimeOf } from '../../service/runtime';
import type { Database } from '../../store/database';
import * as index from '../../store/search';
import { indexWords } from '../../store/search/words';
import type { Entry } from '../entries/selection';
import { publicQuery, publicText } from './public-text';

/** Entries are read whole only this many at a time. */
const READ_AT_ONCE = 100;
const LIVE = { publishedAt: { $notNull: true } };

/** Keeps one content type's part of the index in step with what is published. */
export class Indexer {
  readonly #model: Model;
  readonly #database: Database;
  readonly #query: ReturnType<typeof publicQuery>;
  readonly #link: SiteLink | undefined;

  constructor(
    private readonly strapi: Core.Strapi,
    private readonly contentType: string,
  ) {
    this.#model = modelOf(strapi, contentType);
    this.#database = runtimeOf(strapi).engine.around.database;
    this.#query = publicQuery(strapi, this.#model);
    try {
      this.#link = siteLinkOf(strapi, contentType);
    } catch (error) {
      // Its entries belong to no site.
      if (!(error instanceof InputError)) throw error;
    }
  }

  /** Writes the entries that have changed, or all of them. Gives how many. */
  async write(
    page: Entry[],
    which: 'changed' | 'all',
    onFailure: (entry: Entry, error: unknown) => void,
  ): Promise<number> {
    const { contentType } = this;
    const documentIds = page.map(({ documentId }) => documentId);
    const indexed = await this.#database.run((sql) => index.find(sql, contentType, documentIds));
    const versions = new Map(indexed.map((entry) => [index.keyOf(entry), entry.version]));
    const sites = await this.#sitesOf(page);
    const fields = JSON.stringify(this.#query);
    const versionOf = ({ id, updatedAt }: Entry): string =>
      hash('sha1', [id, updatedAt, sites.get(id), fields].join(), 'base64');
    const due = page.filter(
      (entry) => which === 'all' || versions.get(index.keyOf(entry)) !== versionOf(entry),
    );

    const save = async (entries: Entry[]): Promise<number> => {
      const words = await this.#wordsOf(entries);
      const found = entries
        .filter(({ id }) => words.has(id))
        .map((entry) => ({
          contentType,
          documentId: entry.documentId,
          locale: entry.locale ?? '',
          version: versionOf(entry),
          sites: sites.get(entry.id) ?? [],
          words: words.get(entry.id)!,
        }));
      await this.#database.transaction((sql) => index.save(sql, found));
      return found.length;
    };

    let written = 0;
    while (due.length > 0) {
      const some = due.splice(0, READ_AT_ONCE);
      try {
        written += await save(some);
      } catch {
        for (const entry of some)
          written += await save([entry]).catch((error) => (onFailure(entry, error), 0));
      }
    }
    return written;
  }

  documentsAfter(documentId: string, limit: number): Promise<string[]> {
    return this.#database.run((sql) =>
      index.documentsAfter(sql, this.contentType, documentId, limit),
    );
  }

  /** Removes what is no longer published of these documents, or all of them. Gives how many. */
  async remove(documentIds: string[], which: 'gone' | 'all'): Promise<number> {
    const indexed = await this.#database.run((sql) =>
      index.find(sql, this.contentType, documentIds),
    );
    const live =
      which === 'all'
        ? []
        : await this.#rows.findMany({
            select: ['documentId', 'locale'],
            where: { documentId: { $in: documentIds }, ...LIVE },
          });
    const kept = new Set(live.map(index.keyOf));
    const ids = indexed.filter((entry) => !kept.has(index.keyOf(entry))).map(({ id }) => id);
    if (ids.length > 0) await this.#database.transaction((sql) => index.remove(sql, ids));
    return ids.length;
  }

  get #rows(): ReturnType<Core.Strapi['db']['query']> {
    return this.strapi.db.query(this.contentType);
  }

  async #wordsOf(entries: Entry[]): Promise<Map<number, string[]>> {
    const where = { id: { $in: entries.map(({ id }) => id) }, ...LIVE };
    const rows = await this.#rows.findMany({ ...this.#query, where });
    const title = labelField(this.#model);
    return new Map(
      rows.map((row) => [
        row.id,
        indexWords(row[title] ?? '', publicText(this.strapi, this.#model, row)),
      ]),
    );
  }

  async #sitesOf(entries: Entry[]): Promise<Map<number, string[]>> {
    if (!this.#link) return new Map();
    const { relation, key } = this.#link;
    const rows = await this.#rows.findMany({
      where: { id: { $in: entries.map(({ id }) => id) } },
      ...(relation
        ? { select: ['id'], populate: { [relation]: { select: [key] } } }
        : { select: ['id', key] }),
    });
    const keysOf = (row: Entry): string[] =>
      [relation ? (row[relation] ?? []) : row].flat().map((site) => String((site as Entry)[key]));
    return new Map(rows.map((row) => [row.id, keysOf(row)]));
  }
}
