import type { Core } from '@strapi/strapi';
import { MEDIA } from '../models';
import type { Task } from '../index';
import { taskManager } from '../task-manager';
import { refuse, type FieldError, type TaskBody } from './requests';

const MAX_DEPTH = 64;

/** The site's own content types and media: never users, tokens or another plugin's data. */
export function choosableContentTypes(strapi: Core.Strapi): string[] {
  return Object.keys(strapi.contentTypes).filter((uid) => uid.startsWith('api::') || uid === MEDIA);
}

/** Refuses what code may ask of the service but the panel may not, whoever is logged in. */
export async function checkPanelRules(
  strapi: Core.Strapi,
  body: TaskBody,
  current?: Task,
): Promise<void> {
  const fieldErrors: FieldError[] = [];

  if (current?.declared) {
    for (const field of Object.keys(body).filter((name) => name !== 'enabled')) {
      const message = 'This task is declared in code, so only "enabled" can be changed here';
      fieldErrors.push({ path: [field], message });
    }
  }

  const choosable = choosableContentTypes(strapi);
  for (const [path, uid] of stringsIn({ params: body.params, triggers: body.triggers })) {
    if (Object.hasOwn(strapi.contentTypes, uid) && !choosable.includes(uid)) {
      const message = "Choose one of the site's own content types (api::…) or media";
      fieldErrors.push({ path, message });
    }
  }

  if (typeof body.site === 'string' && body.site !== current?.site) {
    const sites = await taskManager(strapi).listSites();
    if (!sites.some(({ key }) => key === body.site)) {
      fieldErrors.push({ path: ['site'], message: `There is no site "${body.site}"` });
    }
  }

  if (fieldErrors.length > 0) refuse(fieldErrors);
}

/** Any parameter may name a content type, at any depth that the service accepts. */
function* stringsIn(value: unknown, path: string[] = []): Generator<[string[], string]> {
  if (typeof value === 'string') yield [path, value];
  if (typeof value !== 'object' || value === null || path.length > MAX_DEPTH + 1) return;
  for (const [key, item] of Object.entries(value)) yield* stringsIn(item, [...path, key]);
}
