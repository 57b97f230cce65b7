import { InputError } from './input-error';

export const MAX_JSON_BYTES = 1024 * 1024;
const MAX_DEPTH = 64;
const NOT_ASCII = /[\u007f-\uffff]/g;

/** JSON in ASCII alone, which any database takes, whatever its character set. */
export function toJson(value: unknown): string {
  return escapeToAscii(JSON.stringify(value));
}

export function escapeToAscii(json: string): string {
  return json.replace(
    NOT_ASCII,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function isOverLimit(json: string): boolean {
  // No character takes more than three bytes for each of its UTF-16 units.
  return json.length * 3 > MAX_JSON_BYTES && Buffer.byteLength(json) > MAX_JSON_BYTES;
}

const tooLarge = (path: readonly PropertyKey[]): InputError =>
  InputError.at(path, 'Larger than 1 MB as JSON: store the data elsewhere and pass its id');

/** Like `toJson`, for a value that passed `assertJson`, and with the exact size limit. */
export function toLimitedJson(value: unknown, path: readonly PropertyKey[]): string {
  const json = JSON.stringify(value);
  if (isOverLimit(json)) throw tooLarge(path);
  return escapeToAscii(json);
}

/** Refuses what would not come back from JSON as it went in. Its work is bounded by the limits. */
export function assertJson(root: unknown, rootPath: readonly PropertyKey[]): void {
  const ancestors: object[] = [];
  const keys: PropertyKey[] = [];
  let leastBytes = 0;
  const refusal = (message: string): InputError => InputError.at([...rootPath, ...keys], message);

  function visit(value: unknown): void {
    leastBytes += typeof value === 'string' ? value.length + 1 : 1;
    if (leastBytes > MAX_JSON_BYTES) throw tooLarge(rootPath);
    if (value === null || typeof value === 'string' || typeof value === 'boolean') return;
    if (Number.isFinite(value)) return;
    if (!isContainer(value)) throw refusal(`JSON cannot hold ${nameOf(value)}`);
    if (ancestors.includes(value)) throw refusal('JSON cannot hold a cycle');
    if (ancestors.push(value) > MAX_DEPTH) {
      throw InputError.at(rootPath, `Nested more than ${MAX_DEPTH} levels deep`);
    }
    const isList = Array.isArray(value);
    for (const key of isList ? value.keys() : Object.keys(value)) {
      const child = (value as Record<PropertyKey, unknown>)[key];
      // An undefined property is the same as none.
      if (child === undefined && !isList) continue;
      leastBytes += isList ? 0 : (key as string).length;
      keys.push(key);
      visit(child);
      keys.pop();
    }
    ancestors.pop();
  }
  visit(root);
}

function isContainer(value: unknown): value is object {
  if (typeof value !== 'object' || value === null) return false;
  // A plain object's prototype has none itself, also if it was made in another realm.
  const prototype: object | null = Object.getPrototypeOf(value);
  return Array.isArray(value) || prototype === null || Object.getPrototypeOf(prototype) === null;
}

function nameOf(value: unknown): string {
  if (value instanceof Date) return 'a Date: pass date.toISOString()';
  if (typeof value === 'object') return `a ${value?.constructor?.name}: pass plain data`;
  return typeof value === 'number' || value === undefined ? String(value) : `a ${typeof value}`;
}
