import type { Core } from '@strapi/strapi';
import { errors } from '@strapi/utils';
import { z } from 'zod';
import {
  type JobContext,
  options,
  PermanentError,
  siteFilters,
  type TaskClass,
  taskManager,
} from '../../index';
import { findContentType, hasDrafts } from '../../models';
import { documentsOf } from '../entries/changes';
import { inTurn } from '../entries/in-turn';
import { contentPermission } from '../entries/parameters';
import { mayPublish } from './editor';
import { afterEarlierSchedule } from './order';
import type { PublishingAction, Target } from './target';

interface Params extends Target {
  /** The admin user who scheduled it in the Content Manager. */
  scheduledBy?: number;
}

const DESCRIPTIONS = {
  publish: 'Publish the draft of a document',
  unpublish: 'Take a published document offline',
};

export function publishing(strapi: Core.Strapi, action: PublishingAction): TaskClass<Params> {
  const tasks = taskManager(strapi);

  /**
   * What is published cannot be taken back, so it takes the right at that moment too. An unpublish
   * goes ahead: leaving the entry online would be the greater harm.
   */
  async function assertStillAllowed({ params, job }: JobContext<Params>): Promise<void> {
    if (action !== 'publish' || params.scheduledBy === undefined || !job.scheduledAt) return;
    // The users of another installation are not known here.
    if (job.taskId && (await tasks.findTask(job.taskId))?.imported) return;
    if (await mayPublish(strapi, params.scheduledBy, params)) return;
    throw new PermanentError('Whoever scheduled this may no longer publish it: schedule it again.');
  }

  async function apply(context: JobContext<Params>): Promise<object> {
    const { params, site } = context;
    const { contentType, documentId, locale } = params;
    const documents = documentsOf(strapi, contentType);
    const count = (filters: object): Promise<number> =>
      documents.count({ filters: { $and: [{ documentId }, filters] }, locale });
    const found = await count({});
    if (found === 0) {
      const version = locale ? ` in the locale "${locale}"` : '';
      throw new PermanentError(`${contentType} has no document "${documentId}"${version}.`);
    }
    if (site !== null && (await count(siteFilters(strapi, contentType, site))) < found) {
      throw new PermanentError(`The document "${documentId}" is not of the site "${site}".`);
    }
    await assertStillAllowed(context);
    try {
      const { entries } = await documents[action]({ documentId, locale });
      return { locales: entries.map((entry) => entry.locale ?? null) };
    } catch (error) {
      // An invalid draft stays invalid, however often we try.
      throw error instanceof errors.ValidationError ? new PermanentError(faultsOf(error)) : error;
    }
  }

  return {
    name: `core::${action}`,
    description: DESCRIPTIONS[action],
    params: options({
      contentType: z
        .string()
        .refine(
          (uid) => hasDrafts(findContentType(strapi, uid)),
          'Expected a content type with Draft & Publish, such as "api::article.article"',
        )
        .meta({ title: 'Content type', input: 'contentType' }),
      documentId: z.string().trim().min(1).meta({ title: 'Document', input: 'document' }),
      locale: z.string().trim().min(1).optional().meta({
        title: 'Locale',
        description: 'The default locale if empty; * for all',
        input: 'locale',
      }),
      scheduledBy: z.int().optional().meta({ title: 'Scheduled by', hidden: true }),
    }),
    // A queue of their own, so that a backlog of other work does not make them late.
    queue: 'publishing',
    maxAttempts: 5,
    permissions: ({ contentType }) => [contentPermission('publish', contentType)],

    async run(context) {
      const { params, job, signal } = context;
      if (params.scheduledBy !== undefined && job.scheduledAt) {
        await afterEarlierSchedule(tasks, action, params, job.scheduledAt, signal);
      }
      return inTurn(params.contentType, params.documentId, () => {
        signal.throwIfAborted();
        return apply(context);
      });
    },
  };
}

/** Strapi's message for a field does not always name it. */
function faultsOf({ details, message: summary }: errors.ValidationError): string {
  const { errors: faults = [] } = details as { errors?: { path: string[]; message: string }[] };
  const lines = faults.map(({ path, message }) => {
    const field = path.join('.');
    if (/must be defined|the final value was: `null`/.test(message)) return `${field} is required`;
    return message.startsWith(field) ? message : `${field}: ${message}`;
  });
  return [...new Set(lines)].join('; ') || summary;
}
