import type { Core } from '@strapi/strapi';
import { MEDIA } from '../models';
import type { TasksByEvent } from '../engine/tasks/trigger-index';
import type { Runtime } from '../service/runtime';
import { isRemoval } from './conditions';
import { type DocumentCall, foresee, isWrite, observe, possibleEvents } from './document-events';
import { fire } from './fire';
import { lookAhead } from './look-ahead';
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
    return withJobs(strapi, runtime, async () => {
      const foreseen = looksFirst
        ? await match(strapi, runtime, tasks, await foresee(strapi, call))
        : undefined;
      const watching = wanted.flatMap((name) => [...tasks.get(name)!]);
      const earlier = await lookAhead(strapi, runtime.registry, watching, call);
      const { result, events } = await observe(strapi, call, wanted, next);
      const matches =
        foreseen?.filter(({ event }) => events.some(({ locale }) => locale === event.locale)) ??
        (await match(strapi, runtime, tasks, events, earlier));
      return { result, matches };
    });
  });
}

/** Uploads pass the Document Service by, and a row's lifecycles run outside any transaction. */
function watchMedia(strapi: Core.Strapi, runtime: Runtime): void {
  const files = strapi.db.entityManager.getRepository(MEDIA);

  for (const name of ['create', 'update', 'delete'] as const) {
    const write = files[name].bind(files);
    files[name] = async (params) => {
      const tasks = await tasksWatching(runtime, MEDIA);
      if (!tasks?.has(name)) return write(params);

      async function matchFile(where: object | undefined): Promise<Match[]> {
        const file = await files.findOne({ where, select: ['documentId'] });
        if (!file) return [];
        const event = { name, contentType: MEDIA, documentId: file.documentId, locale: null };
        return match(strapi, runtime, tasks!, [event]);
      }

      return withJobs(strapi, runtime, async () => {
        const foreseen = isRemoval(name) ? await matchFile(params.where) : undefined;
        const result = await write(params);
        return {
          result,
          matches: result ? (foreseen ?? (await matchFile({ id: result.id }))) : [],
        };
      });
    };
  }
}

/** A write and the jobs of its matches commit together. */
async function withJobs<Result>(
  strapi: Core.Strapi,
  runtime: Runtime,
  write: () => Promise<{ result: Result; matches: Match[] }>,
): Promise<Result> {
  const written = await strapi.db.transaction(async () => {
    const { result, matches } = await write();
    return { result, merges: await fire(runtime, matches) };
  });
  if (!strapi.db.inTransaction()) await Promise.all(written.merges);
  return written.result;
}
