import type { z } from 'zod';
import { InputError } from '../input-error';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** Both give null without the right key. */
export interface Cipher {
  encrypt(text: string): string | null;
  decrypt(text: string): string | null;
}

export const MASK = '••••••••';

/** A secret is stored as `{ $secret: … }`, so that it can be masked without knowing its class. */
export const RESERVED_KEY = '$secret';

export const hasSealed = (json: string): boolean => json.includes(`"${RESERVED_KEY}":`);

function parseSealed(json: string, open: (encrypted: string) => unknown): unknown {
  if (!hasSealed(json)) return JSON.parse(json);
  return JSON.parse(json, (_key, value) =>
    value?.[RESERVED_KEY] ? open(value[RESERVED_KEY]) : value,
  );
}

export function mask(json: string): Record<string, unknown> {
  return parseSealed(json, () => MASK) as Record<string, unknown>;
}

export function unseal(json: string, cipher: Cipher, onSecret: (secret: unknown) => void): unknown {
  return parseSealed(json, (encrypted) => {
    const decrypted = cipher.decrypt(encrypted);
    if (decrypted === null) {
      throw new Error(
        'A secret parameter cannot be decrypted: restore admin.secrets.encryptionKey, or enter the secret again.',
      );
    }
    const secret: unknown = JSON.parse(decrypted);
    onSecret(secret);
    return secret;
  });
}

/** Encrypts each part of the value that any branch of the schema marks as secret. */
export function seal(
  root: unknown,
  rootSchema: JsonSchema,
  cipher: Cipher,
  rootPath: readonly PropertyKey[],
): unknown {
  function visit(value: unknown, given: unknown[], path: PropertyKey[]): unknown {
    const schemas = [...branches(given, rootSchema)];
    if (schemas.length === 0 || value === undefined || value === null) return value;
    if (schemas.some((schema) => schema.secret === true)) return encrypt(value, cipher, path);
    if (typeof value !== 'object') return value;
    if (Array.isArray(value)) {
      return value.map((item, index) => {
        const ofItem = schemas.map((schema) => schema.prefixItems?.[index] ?? schema.items);
        return visit(item, ofItem, [...path, index]);
      });
    }
    const ofProperty = (key: string): unknown[] =>
      schemas.flatMap((schema) => [
        schema.properties?.[key] ?? schema.additionalProperties,
        ...Object.values(schema.patternProperties ?? {}),
      ]);
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [
        key,
        visit(item, ofProperty(key), [...path, key]),
      ]),
    );
  }
  return visit(root, [rootSchema], [...rootPath]);
}

function encrypt(value: unknown, cipher: Cipher, path: PropertyKey[]): object {
  if (value === MASK) throw InputError.at(path, 'Enter this secret again');
  const encrypted = cipher.encrypt(JSON.stringify(value));
  if (encrypted === null) {
    throw InputError.at(path, 'A secret needs an encryption key: set admin.secrets.encryptionKey');
  }
  return { [RESERVED_KEY]: encrypted };
}

/** The schemas themselves, and all that their unions, intersections and references lead to. */
function branches(schemas: unknown[], root: JsonSchema): Set<JsonSchema> {
  const found = new Set(schemas as JsonSchema[]);
  for (const schema of found) {
    if (typeof schema !== 'object') {
      found.delete(schema);
      continue;
    }
    const { anyOf = [], oneOf = [], allOf = [], $ref } = schema;
    for (const branch of [...anyOf, ...oneOf, ...allOf]) found.add(branch);
    if ($ref) found.add($ref === '#' ? root : root.$defs![$ref.replace('#/$defs/', '')]!);
  }
  return found;
}
