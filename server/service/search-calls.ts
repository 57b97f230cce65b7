import type { Core } from '@strapi/strapi';
import { sanitize } from '@strapi/utils';
import { z } from 'zod';
import { siteFilters } from '../content/site-scope';
import { options, siteKey } from '../engine/fields';
import { InputError, parseInput } from '../engine/input-error';
import { keyOf } from '../models';
import * as index from '../store/search';
import { searchTerms } from '../store/search/words';
import type { Runtime } from './runtime';

const MAX_RESULTS = 500;

const searchOptions = options({
  contentType: z.union([z.string(), z.array(z.string())]).optional(),
  locale: z
    .string()
    .regex(/^[\w-]{1,35}$/, 'Expected a locale such as "en" or "fr-CA"')
    .optional(),
  site: siteKey.nullable().default(null),
  start: z.int().min(0).max(400).default(0),
  limit: z.int().min(1).max(100).default(20),
});

export interface SearchResult {
  contentType: string;
  documentId: string;
  locale: string | null;
  /** As it is published now, without private fields and with nothing populated. */
  document: Record<string, unknown>;
}

export interface SearchCalls {
  /** The published documents that have every word, the best first. `core::indexingdocs` feeds it. */
  search(text: string, options?: z.input<typeof searchOptions>): Promise<SearchResult[]>;
}

/** The given types, or all that can be indexed. */
export function searchableTypes(strapi: Core.Strapi, given?: string | string[]): string[] {
  const own = Object.keys(strapi.contentTypes).filter((uid) => uid.startsWith('api::'));
  const chosen = [given ?? own].flat();
  const unknown = chosen.find((uid) => !own.includes(uid));
  if (unknown === undefined) return chosen;
  throw InputError.at(['contentType'], `"${unknown}" is not one of ${own.join(', ')}`);
}

export function searchCalls(strapi: Core.Strapi, runtime: Runtime): SearchCalls {
  const getModel = (uid: string): never => strapi.getModel(uid as never);

  /** The index may lag, so what is live, and whose it is, is asked of the content itself. */
  async function load(keys: index.EntryKey[], site: string | null): Promise<SearchResult[]> {
    const documents = new Map<string, object>();
    for (const [uid, ofType] of Map.groupBy(keys, ({ contentType }) => contentType)) {
      const documentId = { $in: ofType.map((key) => key.documentId) };
      const live = { documentId, publishedAt: { $notNull: true } };
      const where = { $and: [live, siteFilters(strapi, uid, site)] };
      for (const row of await strapi.db.query(uid).findMany({ where })) {
        documents.set(`${uid} ${keyOf(row)}`, row);
      }
    }
    const results: SearchResult[] = [];
    for (const key of keys) {
      const row = documents.get(`${key.contentType} ${keyOf(key)}`);
      if (!row) continue;
      const context = { schema: getModel(key.contentType), getModel };
      const document = await sanitize.sanitizers.defaultSanitizeOutput(context, row as never);
      results.push({ ...key, locale: key.locale || null, document });
    }
    return results;
  }

  return {
    async search(given, givenOptions = {}) {
      const text = parseInput(z.string(), given, ['text']);
      const { contentType, locale, site, start, limit } = parseInput(searchOptions, givenOptions);
      const scope = { contentTypes: searchableTypes(strapi, contentType), locale, site };
      const [results, seen, wanted] = [[] as SearchResult[], new Set<string>(), start + limit];

      for (const place of ['title', 'anywhere'] as const) {
        const terms = searchTerms(text, place);
        if (terms.length === 0 || results.length >= wanted) break;
        const ranked = await runtime.engine.around.database.run((sql) =>
          index.rank(sql, terms, scope, MAX_RESULTS),
        );
        const keys = ranked.filter((key) => !seen.has(`${key.contentType} ${keyOf(key)}`));
        for (const key of keys) seen.add(`${key.contentType} ${keyOf(key)}`);
        while (keys.length > 0 && results.length < wanted) {
          results.push(...(await load(keys.splice(0, wanted), site)));
        }
      }
      return results.slice(start, wanted);
    },
  };
}
