import { hash } from 'node:crypto';
import type { Session } from '../session';
import { SEARCH } from '../tables';
import { fullTextOf, type Term } from './full-text';

/** One locale of a document. A content type without locales has the empty one. */
export interface EntryKey {
  contentType: string;
  documentId: string;
  locale: string;
}

export interface IndexedEntry extends EntryKey {
  id: number;
  /** Changes with whatever would change its words or its sites. */
  version: string;
}

export interface NewEntry extends Omit<IndexedEntry, 'id'> {
  sites: string[];
  words: string[];
}

export interface Scope {
  contentTypes: string[];
  locale?: string;
  site: string | null;
}

/** Ranking takes time for each match, so a word that is everywhere is not followed to the end. */
const MATCHES_RANKED = 2000;
const BYTES_PER_STATEMENT = 1_000_000;
const KEY = ['content_type as contentType', 'document_id as documentId', 'locale'];

/** A site's key may hold the signs that `like` gives a meaning. */
const siteMark = (site: string): string => `<${hash('sha256', site).slice(0, 16)}>`;

export function find(
  sql: Session,
  contentType: string,
  documentIds: string[],
): Promise<IndexedEntry[]> {
  return sql
    .table(SEARCH)
    .select('id', 'version', ...KEY)
    .where({ content_type: contentType })
    .whereIn('document_id', documentIds);
}

/** A page of the documents in the index. */
export function documentsAfter(
  sql: Session,
  contentType: string,
  after: string,
  limit: number,
): Promise<string[]> {
  const ofType = sql.table(SEARCH).where({ content_type: contentType });
  return ofType
    .where('document_id', '>', after)
    .orderBy('document_id')
    .limit(limit)
    .pluck('document_id');
}

/** Replaces each entry in place, so that no search misses it. All are of one content type. */
export async function save(sql: Session, entries: NewEntry[]): Promise<void> {
  if (entries.length === 0) return;
  const fullText = fullTextOf(sql);
  const rows = entries.map(({ contentType, documentId, locale, sites, version, words }) => ({
    content_type: contentType,
    document_id: documentId,
    locale,
    sites: sites.map(siteMark).join(''),
    version,
    ...fullText.columns(words),
  }));
  for (let bytes = 0, start = 0, end = 1; end <= rows.length; end++) {
    bytes += rows[end - 1]!.words?.length ?? 0;
    if (bytes < BYTES_PER_STATEMENT && end < rows.length) continue;
    const insert = sql.table(SEARCH).insert(rows.slice(start, end));
    await insert.onConflict(['content_type', 'document_id', 'locale']).merge();
    [bytes, start] = [0, end];
  }
  if (!fullText.write) return;

  const documentIds = entries.map(({ documentId }) => documentId);
  const saved = await find(sql, entries[0]!.contentType, documentIds);
  const byDocument = Map.groupBy(saved, ({ documentId }) => documentId);
  for (const { documentId, locale, words } of entries) {
    const { id } = byDocument.get(documentId)!.find((entry) => entry.locale === locale)!;
    await fullText.write(sql, id, words);
  }
}

export async function remove(sql: Session, ids: number[]): Promise<void> {
  await fullTextOf(sql).remove?.(sql, ids);
  await sql.deleteByIds(SEARCH, ids);
}

/** The entries that have every term, the best first. */
export async function rank(
  sql: Session,
  terms: Term[],
  { contentTypes, locale, site }: Scope,
  limit: number,
): Promise<EntryKey[]> {
  const matches = fullTextOf(sql)
    .matching(sql, terms)
    .select('id', 'content_type', 'document_id', 'locale')
    .whereIn('content_type', contentTypes)
    .limit(MATCHES_RANKED);
  if (locale) matches.whereIn('locale', [locale, '']);
  if (site !== null) matches.where('sites', 'like', `%${siteMark(site)}%`);
  return sql.query<EntryKey>(
    `select content_type as ??, document_id as ??, locale from ? matches
     order by score desc, id desc limit ?`,
    ['contentType', 'documentId', matches, limit],
  );
}
