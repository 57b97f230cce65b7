import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Core } from '@strapi/strapi';
import { z } from 'zod';
import { describeError } from '../../engine/jobs/describe-error';
import { options } from '../../engine/fields';
import { type ContentEvent, PermanentError, type TaskClass, taskManager } from '../../index';
import { contentPermission } from '../entries/parameters';
import { type Entry, Selection } from '../entries/selection';
import { WALK_TIMEOUT_MS } from '../entries/walk';
import { Indexer } from './indexer';

const PAGE_SIZE = 500;

const shapeFor = (strapi: Core.Strapi) =>
  options({
    contentTypes: z
      .array(z.enum(Object.keys(strapi.contentTypes).filter((uid) => uid.startsWith('api::'))))
      .min(1, 'Choose a content type')
      .meta({ title: 'Content types', input: 'contentType' }),
    mode: z.enum(['update', 'recreate', 'remove']).default('update').meta({
      title: 'Mode',
      description: 'Update what changed, recreate everything, or remove these types from the index',
    }),
  });

type Params = z.output<ReturnType<typeof shapeFor>>;

const beginning = () => ({ type: 0, afterId: 0, done: 0, indexed: 0, removed: 0, failed: 0 });

export function indexingDocs(strapi: Core.Strapi): TaskClass<Params> {
  /** A triggered job is for its own document alone. */
  function select(contentType: string, site: string | null, event: ContentEvent | null): Selection {
    const published = Selection.of(strapi, { contentType, entries: 'published' }, site, [
      'updatedAt',
    ]);
    return event ? published.where({ documentId: event.documentId }) : published;
  }

  async function* indexedDocuments(
    indexer: Indexer,
    event: ContentEvent | null,
  ): AsyncGenerator<string[]> {
    if (event) return yield [event.documentId];
    for (
      let page = [''];
      (page = await indexer.documentsAfter(page.at(-1)!, PAGE_SIZE)).length > 0;
    )
      yield page;
  }

  return {
    name: 'core::indexingdocs',
    description: 'Keep a full-text index of published entries, for the search call',
    params: shapeFor(strapi),
    timeoutMs: WALK_TIMEOUT_MS,
    suggests: { schedule: { every: 15, unit: 'minute' } },
    permissions: ({ contentTypes }) => contentTypes.map((uid) => contentPermission('read', uid)),
    check: () => taskManager(strapi).search('check'),
    // A debounced job would stand for its last document alone. One with a snapshot is never that.
    onTrigger: ({ params, event }) =>
      params.contentTypes.includes(event.contentType) ? { snapshot: null } : {},

    async run({ params, site, event: cause, signal, log, progress, checkpoint }) {
      const { contentTypes, mode } = params;
      if (mode === 'remove' && site !== null) {
        throw new PermanentError('Only a Global task can remove a content type from the index.');
      }
      const event = cause && contentTypes.includes(cause.contentType) ? cause : null;
      const types = event ? [event.contentType] : contentTypes;
      const place = (checkpoint.value as ReturnType<typeof beginning> | null) ?? beginning();
      let total = 0;
      for (const uid of types) total += await select(uid, site, event).count();

      const pause = async (): Promise<void> => {
        await nextTurn();
        signal.throwIfAborted();
      };

      for (; place.type < types.length; place.type++, place.afterId = 0) {
        const uid = types[place.type]!;
        const [indexer, published] = [new Indexer(strapi, uid), select(uid, site, event)];
        const onFailure = (entry: Entry, error: unknown): void => {
          place.failed++;
          log.error('%s: %s', published.label(entry), describeError(error).message);
        };
        for await (const page of mode === 'remove'
          ? []
          : published.pages(place.afterId, PAGE_SIZE)) {
          await pause();
          place.indexed += await indexer.write(
            page,
            mode === 'update' ? 'changed' : 'all',
            onFailure,
          );
          place.afterId = page.at(-1)!.id;
          progress((place.done += page.length), Math.max(place.done, total));
          await checkpoint.save(place);
        }
        for await (const documentIds of indexedDocuments(indexer, event)) {
          await pause();
          place.removed += await indexer.remove(documentIds, mode === 'remove' ? 'all' : 'gone');
        }
      }

      const { indexed, removed, failed, done } = place;
      if (failed === 0) return { indexed, removed };
      await checkpoint.save(null);
      throw new PermanentError(`${failed} of ${done} entries could not be indexed: see the log.`);
    },
  };
}
