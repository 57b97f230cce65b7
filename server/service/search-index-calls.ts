import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Core } from '@strapi/strapi';
import { z } from 'zod';
import { options } from '../engine/fields';
import { parseInput } from '../engine/input-error';
import { Indexer, type IndexReport } from '../search/indexer';
import type { Runtime } from './runtime';
import { searchableTypes } from './search-calls';

const MAX_DOCUMENTS = 1000;
const PAGE_SIZE = 500;

const documentId = z.string().regex(/^[^\0]{1,255}$/, 'Expected a documentId');
const atMost = <Item>(item: z.ZodType<Item>) =>
  z.array(item).max(MAX_DOCUMENTS, `Give ${MAX_DOCUMENTS} at most`);

const documentKeys = atMost(z.object({ documentId, locale: z.string().nullish() }));
const indexOptions = options({ recreate: z.boolean().default(false) });
const pruneOptions = options({
  documentIds: atMost(documentId).optional(),
  all: z.boolean().default(false),
  signal: z.instanceof(AbortSignal).optional(),
});

/** What keeps the index of `search` in step with the content. */
export interface SearchIndexCalls {
  /** Indexes what is published of them and has changed. One without a locale stands for all. */
  indexDocuments(
    contentType: string,
    documents: z.input<typeof documentKeys>,
    options?: z.input<typeof indexOptions>,
  ): Promise<IndexReport>;
  /** Removes the entries that are no longer published, or with `all` every one. Gives how many. */
  pruneIndex(contentType: string, options?: z.input<typeof pruneOptions>): Promise<number>;
}

export function searchIndexCalls(strapi: Core.Strapi, runtime: Runtime): SearchIndexCalls {
  function indexerOf(given: string): Indexer {
    const [contentType] = searchableTypes(strapi, parseInput(z.string(), given, ['contentType']));
    return new Indexer(strapi, runtime.engine.around.database, contentType!);
  }

  return {
    async indexDocuments(contentType, given, givenOptions = {}) {
      const chosen = parseInput(documentKeys, given, ['documents']);
      const { recreate } = parseInput(indexOptions, givenOptions);
      return indexerOf(contentType).write(chosen, recreate ? 'all' : 'changed');
    },
    async pruneIndex(contentType, givenOptions = {}) {
      const { documentIds, all, signal } = parseInput(pruneOptions, givenOptions);
      const indexer = indexerOf(contentType);
      let removed = 0;
      for await (const page of documentIds ? [documentIds] : indexer.documents(PAGE_SIZE)) {
        await nextTurn();
        signal?.throwIfAborted();
        removed += await indexer.remove(page, all ? 'all' : 'gone');
      }
      return removed;
    },
  };
}
