import { hash } from 'node:crypto';
import type { Core } from '@strapi/strapi';
import { isLocalized, keyOf, labelField, type Model, modelOf } from '../models';
import { type SiteLink, siteLinkOf } from '../content/site-scope';
import { InputError } from '../engine/input-error';
import { describeError } from '../engine/jobs/describe-error';
import type { Database } from '../store/database';
import * as index from '../store/search';
import { indexWords } from '../store/search/words';
import { publicQuery, publicText } from './public-text';

/** Entries are read whole only this many at a time. */
const READ_AT_ONCE = 100;
const LIVE = { publishedAt: { $notNull: true } };

export interface DocumentKey {
  documentId: string;
  locale?: string | null;
}

export interface IndexReport {
  indexed: number;
  /** The entries that could not be written. They keep no other from it. */
  failures: (Required<DocumentKey> & { message: string })[];
}

interface Entry extends DocumentKey, Record<string, unknown> {
  id: number;
}

/** Keeps one content type's part of the index in step with what is published. */
export class Indexer {
  readonly #model: Model;
  readonly #query: ReturnType<typeof publicQuery>;
  readonly #link: SiteLink | undefined;

  constructor(
    private readonly strapi: Core.Strapi,
    private readonly database: Database,
    private readonly contentType: string,
  ) {
    this.#model = modelOf(strapi, contentType);
    this.#query = publicQuery(strapi, this.#model);
    try {
      this.#link = siteLinkOf(strapi, contentType);
    } catch (error) {
      // Its entries belong to no site.
      if (!(error instanceof InputError)) throw error;
    }
  }

  /** Writes the published entries that have changed, or all of them. */
  async write(documents: DocumentKey[], which: 'changed' | 'all'): Promise<IndexReport> {
    const { contentType } = this;
    const page = await this.#published(documents);
    const documentIds = page.map(({ documentId }) => documentId);
    const indexed = await this.database.run((sql) => index.find(sql, contentType, documentIds));
    const versions = new Map(indexed.map((entry) => [keyOf(entry), entry.version]));
    const sites = await this.#sitesOf(page);
    const fields = JSON.stringify(this.#query);
    const versionOf = ({ id, updatedAt }: Entry): string =>
      hash('sha1', [id, updatedAt, sites.get(id), fields].join(), 'base64');
    const due = page.filter(
      (entry) => which === 'all' || versions.get(keyOf(entry)) !== versionOf(entry),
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
      await this.database.transaction((sql) => index.save(sql, found));
      return found.length;
    };

    const report: IndexReport = { indexed: 0, failures: [] };
    const saveOrReport = async (entries: Entry[]): Promise<void> => {
      try {
        report.indexed += await save(entries);
      } catch (error) {
        const [{ documentId, locale = null }] = entries as [Entry];
        if (entries.length > 1) for (const entry of entries) await saveOrReport([entry]);
        else report.failures.push({ documentId, locale, message: describeError(error).message });
      }
    };
    while (due.length > 0) await saveOrReport(due.splice(0, READ_AT_ONCE));
    return report;
  }

  /** The documents in the index, a page at a time. */
  async *documents(pageSize: number): AsyncGenerator<string[]> {
    for (let after = ''; ;) {
      const page = await this.database.run((sql) =>
        index.documentsAfter(sql, this.contentType, after, pageSize),
      );
      if (page.length === 0) return;
      yield page;
      after = page.at(-1)!;
    }
  }

  /** Removes what is no longer published of these documents, or all of them. Gives how many. */
  async remove(documentIds: string[], which: 'gone' | 'all'): Promise<number> {
    const indexed = await this.database.run((sql) =>
      index.find(sql, this.contentType, documentIds),
    );
    const documents = documentIds.map((documentId) => ({ documentId }));
    const live = which === 'all' ? [] : await this.#published(documents);
    const kept = new Set(live.map(keyOf));
    const ids = indexed.filter((entry) => !kept.has(keyOf(entry))).map(({ id }) => id);
    if (ids.length > 0) await this.database.transaction((sql) => index.remove(sql, ids));
    return ids.length;
  }

  get #rows(): ReturnType<Core.Strapi['db']['query']> {
    return this.strapi.db.query(this.contentType);
  }

  async #published(documents: DocumentKey[]): Promise<Entry[]> {
    const entries: Entry[] = await this.#rows.findMany({
      select: ['id', 'documentId', 'locale', 'updatedAt'],
      where: { documentId: { $in: documents.map(({ documentId }) => documentId) }, ...LIVE },
    });
    if (!isLocalized(this.#model)) return entries.map((entry) => ({ ...entry, locale: null }));
    const asked = new Set(documents.map(keyOf));
    return entries.filter(
      ({ documentId, locale }) =>
        asked.has(keyOf({ documentId })) || asked.has(keyOf({ documentId, locale })),
    );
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
