import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Core } from '@strapi/strapi';
import { z } from 'zod';
import { type ContentEvent, options, PermanentError, type TaskClass, taskManager } from '../index';
import { keyOf } from '../models';
import { contentPermission } from './entries/parameters';
import { Selection } from './entries/selection';
import { WALK_TIMEOUT_MS } from './entries/walk';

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
  const tasks = taskManager(strapi);

  /** A triggered job is for its own document alone. */
  function select(contentType: string, site: string | null, event: ContentEvent | null): Selection {
    const published = Selection.of(strapi, { contentType, entries: 'published' }, site);
    return event ? published.where({ documentId: event.documentId }) : published;
  }

  return {
    name: 'core::indexingdocs',
    description: 'Keep a full-text index of published entries, for the search call',
    params: shapeFor(strapi),
    timeoutMs: WALK_TIMEOUT_MS,
    suggests: { schedule: { every: 15, unit: 'minute' } },
    permissions: ({ contentTypes }) => contentTypes.map((uid) => contentPermission('read', uid)),
    check: () => tasks.search('check'),
    // A debounced job would stand for its last document alone.
    onTrigger: ({ params, event }) => ({ ownJob: params.contentTypes.includes(event.contentType) }),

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

      for (; place.type < types.length; place.type++, place.afterId = 0) {
        const uid = types[place.type]!;
        const published = select(uid, site, event);
        const pages = mode === 'remove' ? [] : published.pages(place.afterId, PAGE_SIZE);
        for await (const page of pages) {
          await nextTurn();
          signal.throwIfAborted();
          const sound = page.filter(({ documentId }) => documentId);
          for (const { id } of page.filter(({ documentId }) => !documentId)) {
            log.error('The row %d of %s has no documentId', id, uid);
            place.failed++;
          }
          const report = await tasks.indexDocuments(uid, sound, { recreate: mode === 'recreate' });
          for (const { message, ...failed } of report.failures) {
            const entry = page.find((other) => keyOf(other) === keyOf(failed));
            log.error('%s: %s', entry ? published.label(entry) : failed.documentId, message);
          }
          place.indexed += report.indexed;
          place.failed += report.failures.length;
          place.afterId = page.at(-1)!.id;
          progress((place.done += page.length), Math.max(place.done, total));
          await checkpoint.save(place);
        }
        const documentIds = event ? [event.documentId] : undefined;
        place.removed += await tasks.pruneIndex(uid, {
          documentIds,
          all: mode === 'remove',
          signal,
        });
      }

      const { indexed, removed, failed, done } = place;
      if (failed === 0) return { indexed, removed };
      await checkpoint.save(null);
      throw new PermanentError(`${failed} of ${done} entries could not be indexed: see the log.`);
    },
  };
}
