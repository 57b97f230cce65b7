import { InputError, PermanentError } from '../../index';

// Templates only look values up, as in {{entry.slug}}. What they find stays text or data.

const PLACEHOLDER = /\{\{([^{}]*)\}\}/g;
const ONLY_A_PLACEHOLDER = /^\{\{([^{}]*)\}\}$/;

export type View = Record<string, unknown>;

function lookUp(view: View, name: string): unknown {
  let value: unknown = view;
  for (const key of name.trim().split('.')) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return null;
    value = (value as View)[key];
  }
  return value ?? null;
}

const asText = (value: unknown): string =>
  typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? '');

/** The names that a text, or any text within JSON, asks for. */
export function placeholdersIn(template: unknown): string[] {
  if (typeof template === 'string') {
    return Array.from(template.matchAll(PLACEHOLDER), ([, name]) => name!.trim());
  }
  return typeof template === 'object' ? Object.values(template ?? {}).flatMap(placeholdersIn) : [];
}

/** `entry.*` in `known` stands for any field of the entry. */
export function assertPlaceholders(template: unknown, known: string[], key: string): void {
  for (const name of placeholdersIn(template)) {
    if (known.includes(name) || known.includes(name.replace(/\..+/s, '.*'))) continue;
    throw InputError.at([key], `Unknown placeholder {{${name}}}: use ${known.join(', ')}`);
  }
}

/** A string that is nothing but a placeholder becomes the value itself, of whatever type. */
export function fillJson(template: unknown, view: View): unknown {
  if (typeof template === 'string') {
    const [, name] = ONLY_A_PLACEHOLDER.exec(template) ?? [];
    if (name) return lookUp(view, name);
    return template.replaceAll(PLACEHOLDER, (_, each) => asText(lookUp(view, each)));
  }
  if (typeof template !== 'object' || template === null) return template;
  if (Array.isArray(template)) return template.map((item) => fillJson(item, view));
  return Object.fromEntries(
    Object.entries(template).map(([key, item]) => [key, fillJson(item, view)]),
  );
}

/** Throws where a value would make it the URL of something else: `/pages/` for `/pages/{{…}}`. */
export function fillUrl(template: string, view: View): string {
  return template.replaceAll(PLACEHOLDER, (placeholder, name) => {
    const text = asText(lookUp(view, name));
    if (!/^\.{0,2}$/.test(text)) return encodeURIComponent(text.toWellFormed());
    throw new PermanentError(`The URL cannot be made: ${placeholder} is "${text}".`);
  });
}
