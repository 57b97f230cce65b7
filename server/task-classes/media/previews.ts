import type { Core } from '@strapi/strapi';
import { z } from 'zod';
import { options, type TaskClass } from '../../index';
import { MEDIA } from '../../models';
import { Walk, WALK_TIMEOUT_MS } from '../entries/walk';
import { type Image, ImageFormats } from './formats';
import {
  assertMayUseUploads,
  jobForEachFile,
  MANAGE_MEDIA,
  mediaFor,
  providerName,
} from './library';

const RESIZABLE = ['jpeg', 'jpg', 'png', 'webp', 'tiff', 'gif', 'avif'].map(
  (type) => `image/${type}`,
);
/** Each page ends in a checkpoint, and an image can take a second. */
const PAGE_SIZE = 50;

const shape = options({
  formats: z.enum(['missing', 'all']).default('missing').meta({
    title: 'Formats to make',
    description: 'Choose all after the settings changed',
  }),
  removeOthers: z.boolean().default(false).meta({
    title: 'Remove other formats',
    description:
      'With all: deletes those that the settings no longer name, even if a text links to one',
  }),
});

export function previews(strapi: Core.Strapi): TaskClass<z.output<typeof shape>> {
  return {
    name: 'core::preview',
    description: 'Make the thumbnails and responsive formats of images',
    params: shape,
    timeoutMs: WALK_TIMEOUT_MS,
    permissions: () => MANAGE_MEDIA,
    check: () => assertMayUseUploads(strapi, 'write'),
    onTrigger: jobForEachFile,

    async run(context) {
      const { params, signal, log } = context;
      const images = mediaFor(strapi, context, []).where({ mime: { $in: RESIZABLE } });
      const formats = await ImageFormats.asConfigured(strapi, signal);
      const walk = await Walk.resume(context, () => ({ images: 0, formats: 0 }));

      async function complete(image: Image): Promise<number> {
        if (image.provider !== providerName(strapi)) {
          log.warn('Left %s alone: it belongs to the provider "%s"', image.url, image.provider);
          return 0;
        }
        if (params.formats === 'all') {
          return formats.make(image, new Set(), params.removeOthers ? 'go' : 'stay');
        }
        const intact = await formats.intact(image);
        return formats.isComplete(image, intact) ? 0 : formats.make(image, intact, 'go');
      }

      for await (const entry of walk.over(images, { pageSize: PAGE_SIZE })) {
        try {
          const image = await strapi.db.query(MEDIA).findOne({ where: { id: entry.id } });
          const made = image ? await complete(image) : 0;
          walk.state.images += Math.sign(made);
          walk.state.formats += made;
        } catch (error) {
          signal.throwIfAborted();
          walk.noteFailure(images.label(entry), error);
        }
      }
      await walk.finish();
      return walk.state;
    },
  };
}
