import type { Core } from '@strapi/strapi';
import { siteKey } from '../engine/fields';
import { InputError, parseInput } from '../engine/input-error';
import { taskManager } from '../task-manager';

/** The site that someone typed into a command or a URL. Null is Global; nothing is all sites. */
export async function siteNamed(
  strapi: Core.Strapi,
  given: string | undefined,
): Promise<string | null | undefined> {
  if (given === undefined) return undefined;
  const typed = parseInput(siteKey, given.trim(), ['site']);
  const isTyped = (word: string): boolean => word.toLowerCase() === typed.toLowerCase();
  const sites = await taskManager(strapi).listSites();
  const site =
    sites.find(({ key }) => key === typed) ??
    sites.find(({ key }) => isTyped(key)) ??
    sites.find(({ name }) => isTyped(name));
  if (site) return site.key;
  if (isTyped('global')) return null;
  // With no sites configured, tasks may have any key.
  if (sites.length === 0) return typed;
  const keys = sites.slice(0, 20).map(({ key }) => key);
  throw InputError.at(['site'], `There is no site "${typed}": use global, ${keys.join(', ')}`);
}
