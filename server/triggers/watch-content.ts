import type { Core } from '@strapi/strapi';
import { MEDIA } from '../content/models';
import type { ContentEvent } from '../engine/classes/task-class';
import type { TasksByEvent } from '../engine/tasks/trigger-index';
import type { Runtime } from '../service/runtime';
import type { ContentEventName } from '../store/stored-trigger';
import { isRemoval } from './conditions';
import { type DocumentCall, foresee, isWrite, observe, possibleEvents } from './document-events';
import { fire } from './fire';
import { type Match, match, readsEntry } from './match';

export function watchContent(strapi: Core.Strapi, runtime: Runtime): void {
  watchDocuments(strapi, runtime);
  watchMedia(strapi, runtime);
}

// Strapi's own migrations write content before the plugin has its tables.
const tasksWatching = async (runtime: Runtime, uid: string): Promise<TasksByEvent | undefined> =>
  runtime.isConnected ? runtime.engine.triggers.of(uid) : undefined;

/** Only a middleware sees the real action, and can share its transaction. */
function watchDocuments(strapi: Core.Strapi, runtime: Runtime): void {
  strapi.documents.use(async (context, next) => {
    const call = context as DocumentCall;
    if (!isWrite(call.action) || call.uid === MEDIA) return next();
    const tasks = await tasksWatching(runtime, call.uid);
    const wanted = possibleEvents(call).filter((event) => tasks?.has(event));
    if (!tasks || wanted.length === 0) return next();

    const looksFirst =
      isRemoval(call.action) &&
      [...tasks.get(wanted[0]!)!].some((task) => readsEntry(runtime.registry, task));
    const written = await strapi.db.transaction(async () => {
      const foreseen = looksFirst
        ? await match(strapi, runtime, tasks, await foresee(strapi, call))
        : undefined;
      const { result, events } = await observe(strapi, call, wanted, next);
      const matches =
        foreseen?.filter(({ event }) => events.some(({ locale }) => locale === event.locale)) ??
        (await match(strapi, runtime, tasks, events));
      return { result, merges: await fire(runtime, matches) };
    });
    if (!strapi.db.inTransaction()) await Promise.all(written.merges);
    return written.result;
  });
}

/** Uploads pass the Document Service by, and a file is a single row. */
function watchMedia(strapi: Core.Strapi, runtime: Runtime): void {
  type File = { documentId: string } | null | undefined;

  async function matchFile(name: ContentEventName, find: () => Promise<File>): Promise<Match[]> {
    const tasks = await tasksWatching(runtime, MEDIA);
    const file = tasks?.has(name) && (await find());
    if (!file) return [];
    const { documentId } = file;
    const event: ContentEvent = { name, contentType: MEDIA, documentId, locale: null };
    return match(strapi, runtime, tasks!, [event]);
  }

  async function fireAll(matches: Match[]): Promise<void> {
    if (matches.length === 0) return;
    const merges = await fire(runtime, matches);
    if (!strapi.db.inTransaction()) await Promise.all(merges);
  }

  strapi.db.lifecycles.subscribe({
    models: [MEDIA],
    afterCreate: async ({ result }) => fireAll(await matchFile('create', async () => result)),
    afterUpdate: async ({ result }) => fireAll(await matchFile('update', async () => result)),
    async beforeDelete({ params: { where }, state }) {
      state.matches = await matchFile('delete', () =>
        strapi.db.query(MEDIA).findOne({ where, select: ['documentId'] }),
      );
    },
    afterDelete: ({ result, state }) => fireAll(result ? (state.matches as Match[]) : []),
  });
}
