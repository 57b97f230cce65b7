import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { Readable } from 'node:stream';
import type { Core } from '@strapi/strapi';

/** A media file or one of its formats. */
export interface StoredMedia {
  url: string;
  provider: string;
}

export class MissingMediaError extends Error {}

/** Upload providers cannot read, so this goes to where a visitor would. */
export async function openMedia(
  strapi: Core.Strapi,
  file: StoredMedia,
  signal: AbortSignal,
): Promise<Readable> {
  const missing = (): Error => new MissingMediaError(`${file.url} is missing`);
  if (/^\/(?!\/)/.test(file.url)) {
    const path = join(strapi.dirs.static.public, posix.normalize(file.url));
    const handle = await open(path).catch((error) => {
      throw error.code === 'ENOENT' ? missing() : error;
    });
    return handle.createReadStream({ signal, highWaterMark: 256 * 1024 });
  }

  const signer = strapi.plugin('upload').service('file');
  const { url } = await signer.signFileUrls({ ...file, formats: null });
  const response = await strapi
    .fetch(URL.parse(url, 'https://localhost')!, { signal })
    .catch((error) => {
      throw new Error(`${file.url} cannot be reached: ${error.cause?.message ?? error.message}`);
    });
  if (response.status === 200) return Readable.fromWeb(response.body as never);
  await response.body?.cancel();
  if (response.status === 404 || response.status === 410) throw missing();
  throw new Error(`${file.url} cannot be read: its store answered ${response.status}`);
}

export async function sha256Of(bytes: AsyncIterable<Uint8Array>): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of bytes) hash.update(chunk);
  return hash.digest('hex');
}
