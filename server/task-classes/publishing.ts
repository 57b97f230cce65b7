import type { Core, Modules, UID } from '@strapi/strapi';
import { errors } from '@strapi/utils';
import { type JobContext, PermanentError, type TaskClass, z } from '../index';

interface Target {
  contentType: string;
  documentId: string;
  locale?: string;
}

type Documents = Modules.Documents.ServiceInstance & Record<'publish' | 'unpublish', Action>;
type Action = (params: {
  documentId: string;
  locale?: string;
}) => Promise<{ entries: { locale?: string | null }[] }>;

export function publish(strapi: Core.Strapi): TaskClass<Target> {
  return publishing(strapi, 'publish', 'Publish the draft of a document');
}

export function unpublish(strapi: Core.Strapi): TaskClass<Target> {
  return publishing(strapi, 'unpublish', 'Take a published document offline');
}

function publishing(
  strapi: Core.Strapi,
  action: 'publish' | 'unpublish',
  description: string,
): TaskClass<Target> {
  const hasDrafts = (uid: string): boolean =>
    Boolean(strapi.contentTypes[uid as UID.ContentType]?.options?.draftAndPublish);

  return {
    name: `core::${action}`,
    description,
    params: z.strictObject({
      contentType: z
        .string()
        .refine(
          hasDrafts,
          'Expected a content type with Draft & Publish, such as "api::article.article"',
        )
        .meta({ title: 'Content type' }),
      documentId: z.string().min(1).meta({ title: 'Document ID' }),
      locale: z.string().min(1).optional().meta({
        title: 'Locale',
        description: 'The default locale if empty; * for all',
      }),
    }),
    permissions: ({ contentType }) => [
      { action: 'plugin::content-manager.explorer.publish', subject: contentType },
    ],

    async run({ params: { contentType, documentId, locale } }: JobContext<Target>) {
      const documents = strapi.documents(contentType as UID.ContentType) as Documents;
      if ((await documents.count({ filters: { documentId }, locale })) === 0) {
        const version = locale ? ` in the locale "${locale}"` : '';
        throw new PermanentError(`${contentType} has no document "${documentId}"${version}.`);
      }
      try {
        const { entries } = await documents[action]({ documentId, locale });
        return { locales: entries.map((entry) => entry.locale ?? null) };
      } catch (error) {
        // An invalid draft stays invalid, however often we try.
        if (!(error instanceof errors.ValidationError)) throw error;
        const faults = (error.details as { errors?: { message: string }[] }).errors;
        throw new PermanentError(faults?.map(({ message }) => message).join('; ') || error.message);
      }
    },
  };
}
