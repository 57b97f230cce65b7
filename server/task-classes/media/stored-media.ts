import { createHash } from 'node:crypto';
import { type FileHandle, open } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { Readable } from 'node:stream';
import type { Core } from '@strapi/strapi';

/** A media file or one of its formats. */
export interface StoredMedia {
  url: string;
  provider: string;
}

export class MissingMediaError extends Error {}

const READ_BYTES = 256 * 1024;

const isLocal = ({ url }: StoredMedia): boolean => /^\/(?!\/)/.test(url);
const missing = ({ url }: StoredMedia): Error => new MissingMediaError(`${url} is missing`);

function openLocal(strapi: Core.Strapi, file: StoredMedia): Promise<FileHandle> {
  return open(join(strapi.dirs.static.public, posix.normalize(file.url))).catch((error) => {
    throw error.code === 'ENOENT' ? missing(file) : error;
  });
}

/** Upload providers cannot read, so this goes to where a visitor would. */
export async function openMedia(
  strapi: Core.Strapi,
  file: StoredMedia,
  signal: AbortSignal,
): Promise<Readable> {
  if (isLocal(file)) return (await openLocal(strapi, file)).createReadStream({ signal });

  const signer = strapi.plugin('upload').service('file');
  const { url } = await signer.signFileUrls({ ...file, formats: null });
  const response = await strapi
    .fetch(URL.parse(url, 'https://localhost')!, { signal })
    .catch((error) => {
      throw new Error(`${file.url} cannot be reached: ${error.cause?.message ?? error.message}`);
    });
  if (response.status === 200) return Readable.fromWeb(response.body as never);
  await response.body?.cancel();
  if (response.status === 404 || response.status === 410) throw missing(file);
  throw new Error(`${file.url} cannot be read: its store answered ${response.status}`);
}

export async function sha256Of(bytes: AsyncIterable<Uint8Array>): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of bytes) hash.update(chunk);
  return hash.digest('hex');
}

/** Hashes one file after another. Local ones share a buffer, to spare the garbage collector. */
export function mediaHasher(
  strapi: Core.Strapi,
  signal: AbortSignal,
): (file: StoredMedia) => Promise<string> {
  const buffer = Buffer.allocUnsafeSlow(READ_BYTES);
  return async (file) => {
    signal.throwIfAborted();
    if (!isLocal(file)) return sha256Of(await openMedia(strapi, file, signal));
    await using handle = await openLocal(strapi, file);
    const hash = createHash('sha256');
    for (let length; (length = (await handle.read(buffer)).bytesRead) > 0;) {
      signal.throwIfAborted();
      hash.update(buffer.subarray(0, length));
    }
    return hash.digest('hex');
  };
}
