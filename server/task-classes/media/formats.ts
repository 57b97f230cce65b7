import { createReadStream, createWriteStream } from 'node:fs';
import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Core } from '@strapi/strapi';
import { MEDIA } from '../../models';
import { MissingMediaError, openMedia, type StoredMedia } from './stored-media';

type Formats = Record<string, { url: string }>;

export interface Image extends StoredMedia {
  id: number;
  width: number | null;
  height: number | null;
  formats: Formats | null;
  updatedAt: string;
}

// Strapi's image service keeps these to itself, and without them every image would be downloaded.
const THUMBNAIL = { width: 245, height: 156 };
const BREAKPOINTS = { large: 1000, medium: 750, small: 500 };

/** The thumbnails and responsive formats of images, made and stored by Strapi's own services. */
export class ImageFormats {
  private constructor(
    private readonly strapi: Core.Strapi,
    private readonly breakpoints: Record<string, number>,
    private readonly signal: AbortSignal,
  ) {}

  static async asConfigured(strapi: Core.Strapi, signal: AbortSignal): Promise<ImageFormats> {
    const settings = await strapi.plugin('upload').service('upload').getSettings();
    const breakpoints = strapi.config.get('plugin::upload.breakpoints', BREAKPOINTS);
    return new ImageFormats(strapi, settings?.responsiveDimensions ? breakpoints : {}, signal);
  }

  /** The names of the formats that the image has, in its row and in the store. */
  async intact(image: Image): Promise<Set<string>> {
    const names = new Set<string>();
    for (const [name, format] of Object.entries(image.formats ?? {})) {
      try {
        const bytes = await openMedia(
          this.strapi,
          { ...format, provider: image.provider },
          this.signal,
        );
        bytes.destroy();
        names.add(name);
      } catch (error) {
        if (!(error instanceof MissingMediaError)) throw error;
      }
    }
    return names;
  }

  isComplete({ width, height }: Image, intact: Set<string>): boolean {
    if (!width || !height) return false;
    const needsThumbnail = width > THUMBNAIL.width || height > THUMBNAIL.height;
    return (
      (!needsThumbnail || intact.has('thumbnail')) &&
      Object.entries(this.breakpoints).every(
        ([name, size]) => size >= Math.max(width, height) || intact.has(name),
      )
    );
  }

  /** Makes all formats but those to keep, and says how many. `others` are those it has besides. */
  async make(image: Image, keep: Set<string>, others: 'stay' | 'go'): Promise<number> {
    const upload = this.strapi.plugin('upload');
    const [images, provider] = [upload.service('image-manipulation'), upload.service('provider')];
    await using folder = await mkdtempDisposable(join(tmpdir(), 'task-manager-preview-'));
    const filepath = join(folder.path, 'original');
    await pipeline(await openMedia(this.strapi, image, this.signal), createWriteStream(filepath));

    const getStream = () => createReadStream(filepath);
    const source = { ...image, filepath, getStream, tmpWorkingDirectory: folder.path };
    const { width, height } = await images.getDimensions(source);
    if (!(await images.isResizableImage(source))) return 0;
    const made: { key: string; file: Formats[string] }[] = [
      { key: 'thumbnail', file: await images.generateThumbnail({ ...source, width, height }) },
      ...(await images.generateResponsiveFormats({ ...source, width, height })),
    ].filter((format) => format?.file && !keep.has(format.key));

    const rows = this.strapi.db.query(MEDIA);
    const unchanged = { id: image.id, updatedAt: image.updatedAt };
    if ((await rows.count({ where: unchanged })) === 0) return 0;
    const before = Object.entries(image.formats ?? {});
    const formats = Object.fromEntries(
      before.filter(([name]) => others === 'stay' || keep.has(name)),
    );
    for (const { key, file } of made) {
      const old = image.formats?.[key];
      await (old ? provider.replace(file, old) : provider.upload(file));
      formats[key] = file;
    }
    const dropped = before.filter(([name]) => !formats[name]);
    if (made.length + dropped.length === 0 && image.width && image.height) return 0;

    await rows.update({ where: { id: image.id }, data: { formats, width, height } });
    for (const [, format] of dropped) await upload.provider.delete(format);
    return made.length;
  }
}
