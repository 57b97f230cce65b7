import type { Core } from '@strapi/strapi';
import { attributeOf, findContentType, MEDIA, type Model, modelOf } from '../../models';

const MAX_DEPTH = 64;

/**
 * The content types whose fields these filters test through relations: whether a filter matches
 * tells what those fields hold. What is not valid is passed over, and refused later.
 */
export function typesFilteredBy(
  strapi: Core.Strapi,
  { contentType, filters }: { contentType?: unknown; filters?: unknown },
): string[] {
  const found = new Set<string>();

  function visit(model: Model, given: unknown, depth: number): void {
    if (typeof given !== 'object' || given === null || depth > MAX_DEPTH) return;
    for (const [key, value] of Object.entries(given)) {
      const attribute = attributeOf(model, key);
      if (!attribute) {
        visit(model, value, depth + 1);
        continue;
      }
      // An entry shows the ids of what it points to.
      if (key !== 'id' && key !== 'documentId') found.add(model.uid);
      const target = attribute.type === 'media' ? MEDIA : (attribute.target ?? attribute.component);
      if (target) visit(modelOf(strapi, target), value, depth + 1);
    }
  }

  const root = findContentType(strapi, String(contentType));
  if (root) visit(root, filters, 0);
  return [...found].filter((uid) => findContentType(strapi, uid));
}
