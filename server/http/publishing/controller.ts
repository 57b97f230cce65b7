import type { Core } from '@strapi/strapi';
import { errors } from '@strapi/utils';
import type { Context } from 'koa';
import { z } from 'zod';
import { options } from '../../engine/fields';
import {
  cancelSchedule,
  findSchedules,
  type PublishingSchedule,
  setSchedule,
} from '../../publishing/schedules';
import { timeZoneSchema } from '../../schedule';
import { Editor } from '../../task-classes/publishing/editor';
import { PUBLISHING_ACTIONS } from '../../task-classes/publishing/target';
import { parseRequest, refuse } from '../requests';

export interface SchedulesReply {
  schedules: PublishingSchedule[];
  /** The entries that the caller may publish, and so schedule. */
  permitted: string[];
}

const documentIds = z
  .array(z.string().regex(/^[^\0]{1,255}$/))
  .min(1)
  .max(1000);
const locale = z
  .string()
  .regex(/^[\w-]{1,35}$/, 'Expected one locale, such as "de"')
  .optional();

const listQuery = options({
  documentIds: z
    .string()
    .transform((list) => list.split(','))
    .pipe(documentIds),
  locale,
});

/** Null cancels, and a time that is left out stays as it is. */
const time = z.iso
  .datetime({ offset: true, error: 'Expected a time such as 2027-03-01T09:00:00+01:00' })
  .transform((text) => new Date(text))
  .refine((at) => at.getTime() > Date.now(), 'Choose a time in the future')
  .nullish();

const changeBody = options({
  documentIds,
  locale,
  publish: time,
  unpublish: time,
  timeZone: timeZoneSchema.optional(),
}).refine(
  ({ publish, unpublish }) => publish !== undefined || unpublish !== undefined,
  'Give a time for publish or unpublish, or null to cancel it',
);

export function publishingController({ strapi }: { strapi: Core.Strapi }): Core.Controller {
  const editorOf = ({ params, state }: Context): Editor =>
    new Editor(strapi, params.contentType, state.userAbility);

  return {
    async list(ctx) {
      const editor = editorOf(ctx).require('read');
      const asked = parseRequest(listQuery, ctx.query);
      const readable = await editor.permitted('read', asked);
      const publishable = await editor.permitted('publish', asked);
      const data: SchedulesReply = {
        schedules: await findSchedules(
          strapi,
          readable.map(({ target }) => target),
        ),
        permitted: publishable.map(({ target }) => target.documentId),
      };
      ctx.body = { data };
    },

    async change(ctx) {
      const editor = editorOf(ctx).require('publish');
      const body = parseRequest(changeBody, ctx.request.body);
      const entries = await editor.permitted('publish', body);
      const targets = entries.map(({ target }) => target);
      const missing = new Set(body.documentIds).difference(
        new Set(targets.map(({ documentId }) => documentId)),
      );
      if (missing.size > 0) {
        throw new errors.PolicyError(
          `You may not publish the entry "${[...missing][0]}", or it does not exist in this locale`,
        );
      }

      const schedules = await strapi.db.transaction(async () => {
        for (const { target, label } of entries) {
          for (const action of PUBLISHING_ACTIONS) {
            const [at, { timeZone }] = [body[action], body];
            if (at === null) await cancelSchedule(strapi, target, action);
            if (!at) continue;
            const scheduledBy = ctx.state.user?.id;
            await setSchedule(strapi, target, { action, at, timeZone, label, scheduledBy });
          }
        }
        return assertOrdered(await findSchedules(strapi, targets));
      });
      ctx.body = { data: { schedules, permitted: body.documentIds } satisfies SchedulesReply };
    },
  };
}

function assertOrdered(schedules: PublishingSchedule[]): PublishingSchedule[] {
  const moments = new Set(schedules.map(({ documentId, at }) => `${at.getTime()} ${documentId}`));
  if (moments.size === schedules.length) return schedules;
  return refuse([{ path: [], message: 'Publish and unpublish cannot be at the same time' }]);
}
