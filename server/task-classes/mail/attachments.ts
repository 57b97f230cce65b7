import { buffer } from 'node:stream/consumers';
import type { Core } from '@strapi/strapi';
import type { Attachment } from 'nodemailer';
import { PermanentError, z } from '../../index';
import { openMedia, type StoredMedia } from '../media/stored-media';
import { hasControls, toOneLine } from '../../mail/addresses';

/** About what mail servers take, and all of it is held in memory. */
const MAX_MEDIA_MEGABYTES = 25;

const headerValue = z
  .string()
  .min(1)
  .refine((text) => !hasControls(text), 'Write it without line breaks');

/** One object and no union, whose errors would not name the key that is wrong. */
export const attachmentSchema = z
  .strictObject(
    {
      file: z.union([z.int(), z.string().min(1)]).optional(),
      content: z.string().optional(),
      encoding: z.enum(['utf8', 'base64']).default('utf8'),
      filename: headerValue.optional(),
      contentType: headerValue.optional(),
      cid: headerValue.optional(),
    },
    {
      error: 'Give { file } from the media library, or { filename, content }; never a path or URL',
    },
  )
  .refine(
    ({ file, content, filename }) =>
      file === undefined ? content !== undefined && filename : content === undefined,
    'Give either { file }, the id or documentId of a media file, or { filename, content }',
  )
  .refine(
    ({ content = '', encoding }) => encoding !== 'base64' || !/[^\w+/=\s-]/.test(content),
    'The content is not base64: give it alone, without a "data:" prefix',
  );

interface MediaFile extends StoredMedia {
  name: string;
  mime: string;
  /** In kilobytes. */
  size: number;
}

export async function readAttachments(
  strapi: Core.Strapi,
  list: z.output<typeof attachmentSchema>[],
  signal: AbortSignal,
): Promise<Attachment[]> {
  const attachments: Attachment[] = [];
  let kilobytes = 0;
  for (const { file: id, content, encoding, ...labels } of list) {
    if (id === undefined) {
      attachments.push({ ...labels, content: Buffer.from(content!, encoding) });
      continue;
    }
    const file = await findFile(strapi, id);
    kilobytes += Number(file.size);
    if (kilobytes > MAX_MEDIA_MEGABYTES * 1000) {
      throw new PermanentError(`The attachments are over ${MAX_MEDIA_MEGABYTES} MB: send a link.`);
    }
    attachments.push({
      filename: toOneLine(file.name),
      contentType: file.mime,
      ...labels,
      content: await buffer(await openMedia(strapi, file, signal)),
    });
  }
  return attachments;
}

async function findFile(strapi: Core.Strapi, id: number | string): Promise<MediaFile> {
  const where = /^\d+$/.test(String(id)) ? { id } : { documentId: id };
  const file = await strapi.db.query('plugin::upload.file').findOne({ where });
  if (!file) throw new PermanentError(`The media library has no file "${id}".`);
  return file;
}
