import type { Core } from '@strapi/strapi';
import type { Runtime } from '../service/runtime';
import type { ContentEventName } from '../store/stored-task';
import { type DocumentCall, isWrite, observe, possibleEvents } from './document-events';
import { fire } from './fire';

const MEDIA = 'plugin::upload.file';

export function watchContent(strapi: Core.Strapi, runtime: Runtime): void {
  async function watchedAmong(
    contentType: string,
    events: ContentEventName[],
  ): Promise<ContentEventName[]> {
    // Strapi's own migrations write content before the plugin has its tables.
    if (!runtime.isConnected) return [];
    const { triggers } = runtime.engine;
    if (!triggers.isFresh) await triggers.refresh();
    return events.filter((event) => triggers.of(contentType)?.has(event));
  }

  // Only a middleware sees the real action, and can share its transaction.
  strapi.documents.use(async (context, next) => {
    const call = context as DocumentCall;
    if (!isWrite(call.action) || call.uid === MEDIA) return next();
    const wanted = await watchedAmong(call.uid, possibleEvents(call));
    if (wanted.length === 0) return next();
    return strapi.db.transaction(async () => {
      const { result, events } = await observe(strapi, call, wanted, next);
      await fire(runtime, events);
      return result;
    });
  });

  // Uploads pass the Document Service by, and a file is a single row.
  const onFile =
    (name: ContentEventName) =>
    async ({ result }: { result?: { documentId: string } | null }): Promise<void> => {
      if (!result || (await watchedAmong(MEDIA, [name])).length === 0) return;
      await fire(runtime, [
        { name, contentType: MEDIA, documentId: result.documentId, locale: null },
      ]);
    };
  strapi.db.lifecycles.subscribe({
    models: [MEDIA],
    afterCreate: onFile('create'),
    afterUpdate: onFile('update'),
    afterDelete: onFile('delete'),
  });
}
