import type { Core } from '@strapi/strapi';
import { z } from 'zod';
import {
  type ContentEvent,
  InputError,
  options,
  PermanentError,
  sendRequest,
  type TaskClass,
} from '../../index';
import { valueSchema } from '../../models/field-values';
import { modelOf } from '../../models';
import * as content from '../entries/parameters';
import { type Entry, Selection } from '../entries/selection';
import { Walk, WALK_TIMEOUT_MS } from '../entries/walk';
import * as shared from './parameters';
import { assertPlaceholders, fillUrl, placeholdersIn } from './placeholders';

const shape = options({
  url: shared.url.meta({
    title: 'URL',
    description: 'A build hook; or, with a content type, a URL with {{entry.slug}} or the like',
    secret: true,
  }),
  contentType: content.contentType.optional().meta({
    title: 'Content type',
    description: 'Calls the URL for each of its published entries. Empty for a build hook',
    input: 'contentType',
  }),
  filters: content.filters,
  method: shared.method,
  headers: shared.headers,
  secretHeaders: shared.secretHeaders,
  timeoutSeconds: shared.timeoutSeconds,
});

type Params = z.output<typeof shape>;

const fieldsIn = (url: string): string[] =>
  placeholdersIn(url).map((name) => name.replace('entry.', ''));

export function regenerate(strapi: Core.Strapi): TaskClass<Params> {
  function check({ url, contentType, filters }: Params): void {
    if (!contentType) {
      if (!filters && placeholdersIn(url).length === 0) return;
      throw InputError.at(['contentType'], 'Placeholders and filters need a content type');
    }
    content.checkChoice(strapi, { contentType, filters, entries: 'published' });
    const fields = Object.entries(modelOf(strapi, contentType).attributes)
      .filter(([, attribute]) => valueSchema(attribute) && !attribute.private)
      .map(([name]) => name);
    const known = ['documentId', ...fields].map((name) => `entry.${name}`);
    assertPlaceholders(url, known, 'url');
    if (placeholdersIn(url).length > 0) return;
    throw InputError.at(['url'], 'Name the page, with a placeholder such as {{entry.slug}}');
  }

  function pagesOf({ url, contentType, filters }: Params, site: string | null): Selection {
    const choice = { contentType: contentType!, filters, entries: 'published' } as const;
    return Selection.of(strapi, choice, site, fieldsIn(url));
  }

  const entryOf = (pages: Selection, { documentId, locale }: ContentEvent): Promise<Entry[]> =>
    pages.where({ documentId, ...(locale && { locale }) }).list(['id'], 1);

  return {
    name: 'core::regenerate',
    description: 'Rebuild the front end, by a build hook or page by page',
    params: shape.superRefine(content.refinement(check)),
    maxAttempts: shared.ATTEMPTS,
    timeoutMs: WALK_TIMEOUT_MS,
    suggests: { triggers: [{ events: ['publish', 'unpublish', 'delete'], debounceMs: 30_000 }] },
    permissions: ({ contentType }) => [
      shared.CALL_URLS,
      ...(contentType ? [content.contentPermission('read', contentType)] : []),
    ],

    beforeTrigger: ({ params, event }) =>
      event.contentType === params.contentType ? entryOf(pagesOf(params, null), event) : [],

    // A page that moves or is taken away needs its call too, and by then its entry cannot be read.
    async onTrigger({ params, event, before = [] }) {
      if (event.contentType !== params.contentType) return {};
      // An entry without a value for its URL had no page.
      const former = (before as Entry[]).filter((entry) =>
        fieldsIn(params.url).every((field) => (entry[field] ?? '') !== ''),
      );
      const entries = [...(await entryOf(pagesOf(params, null), event)), ...former];
      const byPage = Map.groupBy(entries, (entry) =>
        JSON.stringify(fieldsIn(params.url).map((field) => entry[field])),
      );
      return { snapshot: Array.from(byPage.values(), ([entry]) => entry) };
    },

    async run(context) {
      const { params, event, site, signal } = context;
      const call = (entry?: Entry): Promise<unknown> =>
        sendRequest(strapi, {
          ...shared.requestOptions(params),
          url: fillUrl(params.url, { entry }),
          signal,
        });

      const few = params.contentType ? (event?.snapshot as Entry[] | undefined) : [undefined];
      if (few) {
        for (const entry of few) await call(entry);
        return { calls: few.length };
      }

      const [pages, walk] = [
        pagesOf(params, site),
        await Walk.resume(context, () => ({ calls: 0 })),
      ];
      for await (const entry of walk.over(pages)) {
        try {
          await call(entry);
          walk.state.calls++;
        } catch (error) {
          // Any other failure ends the attempt, and the next one begins with this page.
          if (!(error instanceof PermanentError)) throw error;
          walk.noteFailure(pages.label(entry), error);
        }
      }
      await walk.finish();
      return walk.state;
    },
  };
}
