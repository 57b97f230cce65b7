import type { Core } from '@strapi/strapi';
import { MEDIA, modelOf } from '../../models';
import type { ContentEvent } from '../../index';

/** Strapi's hash is the file's name and ten random digits. */
const HASH_ENDING = /_[\da-f]{10}$/;
const LONGEST_HASH = 255;

/** The hashes of the files that an entry uses: in any version, field, component or URL. */
export async function filesOfEntry(
  strapi: Core.Strapi,
  { contentType, documentId, locale }: ContentEvent,
): Promise<string[]> {
  const versions = await strapi.db.query(contentType).findMany({
    where: { documentId, ...(locale && { locale }) },
    populate: mediaPopulate(strapi, contentType),
  });
  const hashes = new Set<string>();
  JSON.stringify(versions, (key, value: unknown) => {
    if (typeof value !== 'string') return value;
    if (key === 'hash' && value.length <= LONGEST_HASH) hashes.add(value);
    for (const [word] of value.matchAll(/\w+/g)) {
      if (word.length > LONGEST_HASH || !HASH_ENDING.test(word)) continue;
      // The URL of a smaller format has the format's name before the hash.
      hashes.add(word).add(word.slice(word.indexOf('_') + 1));
    }
    return null;
  });
  return [...hashes];
}

function mediaPopulate(strapi: Core.Strapi, uid: string, within: string[] = []): object {
  const inside = (component: string): object => ({
    populate: within.includes(component)
      ? {}
      : mediaPopulate(strapi, component, [...within, component]),
  });
  const populate: Record<string, object> = {};
  for (const [name, attribute] of Object.entries(modelOf(strapi, uid).attributes)) {
    const { type, target, component, components } = attribute;
    if (type === 'media' || target === MEDIA) populate[name] = { select: ['hash'] };
    else if (component) populate[name] = inside(component);
    else if (components) {
      populate[name] = { on: Object.fromEntries(components.map((one) => [one, inside(one)])) };
    }
  }
  return populate;
}
