import type { Core } from '@strapi/strapi';
import { hasDrafts, modelOf } from '../models';
import { runtimeOf } from '../service/runtime';
import { type DocumentCall, observe } from '../triggers/document-events';
import { cancelAllSchedules } from './schedules';

/** Deleting an entry cancels what was scheduled for it. */
export function registerPublishing(strapi: Core.Strapi): void {
  const runtime = runtimeOf(strapi);
  strapi.documents.use(async (context, next) => {
    const { action, uid: contentType } = context;
    if (action !== 'delete' || !runtime.isConnected || !hasDrafts(modelOf(strapi, contentType))) {
      return next();
    }
    return strapi.db.transaction(async () => {
      const { result, events } = await observe(strapi, context as DocumentCall, ['delete'], next);
      const targets = events.map(({ documentId, locale }) => ({
        contentType,
        documentId,
        locale: locale ?? undefined,
      }));
      await cancelAllSchedules(strapi, targets);
      return result;
    });
  });
}
