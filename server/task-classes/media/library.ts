import { access, constants } from 'node:fs/promises';
import { join } from 'node:path';
import type { Core } from '@strapi/strapi';
import { MEDIA } from '../../models';
import {
  type ContentEvent,
  type JobContext,
  PermanentError,
  type Permission,
  type Preparation,
} from '../../index';
import { Selection } from '../entries/selection';

export const MANAGE_MEDIA: Permission[] = [
  { action: 'plugin::upload.read' },
  { action: 'plugin::upload.assets.update' },
];

/** A debounced job would stand for its last file alone. */
export const jobForEachFile = ({ event }: { event: ContentEvent }): Preparation => ({
  ownJob: event.contentType === MEDIA,
});

/** The file that triggered a job, or else the whole library. */
export function mediaFor(
  strapi: Core.Strapi,
  { event, site }: JobContext<unknown>,
  fields: string[],
): Selection {
  if (site !== null) {
    throw new PermanentError('The media library belongs to no site: make the task Global.');
  }
  const library = Selection.of(strapi, { contentType: MEDIA }, null, fields);
  return event?.contentType === MEDIA ? library.where({ documentId: event.documentId }) : library;
}

export const providerName = (strapi: Core.Strapi): string =>
  strapi.config.get('plugin::upload.provider');

/** Throws if this process may not do so with the local provider's folder. */
export async function assertMayUseUploads(
  strapi: Core.Strapi,
  use: 'read' | 'write',
): Promise<void> {
  if (providerName(strapi) !== 'local') return;
  const mode = use === 'read' ? constants.R_OK : constants.W_OK;
  await access(join(strapi.dirs.static.public, 'uploads'), mode);
}
