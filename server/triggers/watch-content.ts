import type { Core } from '@strapi/strapi';
import type { TasksByEvent } from '../engine/tasks/trigger-index';
import type { Runtime } from '../service/runtime';
import type { ContentEventName } from '../store/stored-trigger';
import { type DocumentCall, isWrite, observe, possibleEvents } from './document-events';
import { fire } from './fire';

const MEDIA = 'plugin::upload.file';

export function watchContent(strapi: Core.Strapi, runtime: Runtime): void {
  // Strapi's own migrations write content before the plugin has its tables.
  const tasksWatching = async (contentType: string): Promise<TasksByEvent | undefined> =>
    runtime.isConnected ? runtime.engine.triggers.of(contentType) : undefined;

  // Only a middleware sees the real action, and can share its transaction.
  strapi.documents.use(async (context, next) => {
    const call = context as DocumentCall;
    if (!isWrite(call.action) || call.uid === MEDIA) return next();
    const tasks = await tasksWatching(call.uid);
    const wanted = possibleEvents(call).filter((event) => tasks?.has(event));
    if (!tasks || wanted.length === 0) return next();
    return strapi.db.transaction(async () => {
      const { result, events } = await observe(strapi, call, wanted, next);
      await fire(runtime, tasks, events);
      return result;
    });
  });

  // Uploads pass the Document Service by, and a file is a single row.
  const onFile =
    (name: ContentEventName) =>
    async ({ result }: { result?: { documentId: string } | null }): Promise<void> => {
      const tasks = await tasksWatching(MEDIA);
      if (!result || !tasks) return;
      const { documentId } = result;
      await fire(runtime, tasks, [{ name, contentType: MEDIA, documentId, locale: null }]);
    };
  strapi.db.lifecycles.subscribe({
    models: [MEDIA],
    afterCreate: onFile('create'),
    afterUpdate: onFile('update'),
    afterDelete: onFile('delete'),
  });
}
