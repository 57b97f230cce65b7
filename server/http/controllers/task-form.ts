import type { Core, UID } from '@strapi/strapi';
import { errors } from '@strapi/utils';
import { hasDrafts, isLocalized, labelField, type Model, modelOf } from '../../models';
import { taskManager } from '../../task-manager';
import { admissionOf, requireSite } from '../access/guard';
import { checkPanelRules, choosableContentTypes } from '../panel-rules';
import type { ContentTypeChoice, DocumentChoice } from '../replies';
import { documentQuery, guardedFields, parseRequest, previewBody, refuse } from '../requests';
import { findTaskOrThrow } from './tasks';

const DOCUMENTS_OFFERED = 20;
const NOT_SINGLE_VALUES = [
  'relation',
  'media',
  'component',
  'dynamiczone',
  'json',
  'blocks',
  'password',
];

/** What the task form asks while it is being filled in. */
export function taskFormController({ strapi }: { strapi: Core.Strapi }): Core.Controller {
  return {
    async forecast(ctx) {
      const timing = ctx.request.body ?? {};
      if (timing.documentId !== undefined) await findTaskOrThrow(strapi, ctx, timing.documentId);
      try {
        ctx.body = { data: await taskManager(strapi).forecast(timing) };
      } catch (error) {
        // A half-typed schedule is no failed request: what is wrong with it is the answer.
        if (!(error instanceof errors.ValidationError)) throw error;
        ctx.body = { data: error.details };
      }
    },

    async preview(ctx) {
      const { taskClass, params, site } = parseRequest(guardedFields, ctx.request.body);
      requireSite(ctx, site);
      if (!taskClass) refuse([{ path: ['taskClass'], message: 'Choose a task class' }]);
      await admissionOf(ctx).caller.requireWork(taskClass, params);

      const body = parseRequest(previewBody, ctx.request.body);
      await checkPanelRules(strapi, body);
      // The right to delete entries is not the right to see their titles.
      const named = choosableContentTypes(strapi).filter((uid) => params?.contentType === uid);
      await admissionOf(ctx).caller.requireRead(named);
      ctx.body = {
        data: await taskManager(strapi).preview(taskClass, params, { site: body.site }),
      };
    },

    async contentTypes(ctx) {
      const data: ContentTypeChoice[] = [];
      for (const uid of choosableContentTypes(strapi)) {
        if (await admissionOf(ctx).caller.mayRead(uid)) data.push(toChoice(modelOf(strapi, uid)));
      }
      ctx.body = { data };
    },

    async documents(ctx) {
      const { contentType, search, documentId } = parseRequest(documentQuery, ctx.query);
      const isChoosable = choosableContentTypes(strapi).includes(contentType);
      if (!isChoosable || !(await admissionOf(ctx).caller.mayRead(contentType))) {
        throw new errors.PolicyError('You may not list the entries of this content type');
      }
      const model = modelOf(strapi, contentType);
      const label = labelField(model);
      const found = await strapi.documents(contentType as UID.ContentType).findMany({
        fields: [label],
        filters: documentId ? { documentId } : search ? { [label]: { $containsi: search } } : {},
        locale: isLocalized(model) ? '*' : undefined,
        sort: 'id:desc',
        limit: DOCUMENTS_OFFERED,
      });
      // A document's first locale is its oldest row, and so the one that the map keeps.
      const labels = new Map(found.map((entry) => [entry.documentId, entry[label]]));
      const data: DocumentChoice[] = [...labels].map(([id, text]) => ({
        documentId: id,
        label: text || id,
      }));
      ctx.body = { data };
    },
  };
}

function toChoice(model: Model): ContentTypeChoice {
  const fields = Object.entries(model.attributes)
    .filter(([, { type, private: isPrivate }]) => !isPrivate && !NOT_SINGLE_VALUES.includes(type))
    .map(([name, { type, enum: choices }]) => ({ name, type, enum: choices }));
  return {
    uid: model.uid,
    displayName: model.info.displayName,
    hasDrafts: hasDrafts(model),
    fields,
  };
}
