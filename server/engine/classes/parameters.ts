import { z } from 'zod';
import { InputError, parseInput } from '../input-error';
import { assertJson, toJson, toLimitedJson } from '../json';
import { type Cipher, hasSealed, type JsonSchema, RESERVED_KEY, seal, unseal } from './secrets';

interface Traits {
  jsonSchema: JsonSchema;
  hasSecrets: boolean;
  /** The schema's output is then not fit to be stored, or to be parsed a second time. */
  transforms: boolean;
}

function traitsOf(schema: z.ZodType): Traits {
  let transforms = false;
  const jsonSchema = z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    override: ({ zodSchema }) => {
      transforms ||= ['pipe', 'transform', 'date', 'bigint'].includes(zodSchema._zod.def.type);
    },
  });
  return {
    jsonSchema,
    transforms,
    hasSecrets: JSON.stringify(jsonSchema).includes('"secret":true'),
  };
}

/** Takes one class's parameters to their stored form, and back. */
export class Parameters {
  #known: Traits | undefined;

  constructor(
    private readonly schema: z.ZodType | undefined,
    private readonly cipher: Cipher,
  ) {}

  get jsonSchema(): JsonSchema {
    return this.#traits.jsonSchema;
  }

  /** Not at boot: most sites use few of their classes. */
  get #traits(): Traits {
    return (this.#known ??= traitsOf(this.schema ?? z.looseObject({})));
  }

  /** The parameters as a handler would get them. */
  parse(input: unknown, path: readonly PropertyKey[] = ['params']): unknown {
    if (typeof input !== 'object' || input === null || Array.isArray(input)) {
      throw InputError.at(path, 'Expected an object');
    }
    return this.schema ? parseInput(this.schema, input, path) : input;
  }

  store(input: unknown, path: readonly PropertyKey[] = ['params']): string {
    assertJson(input, path);
    const parsed = this.parse(input, path);
    const value = this.#traits.transforms ? input : parsed;
    const json = toLimitedJson(value, path);
    if (hasSealed(json)) throw InputError.at(path, `The key "${RESERVED_KEY}" is reserved`);
    return this.#traits.hasSecrets ? toJson(seal(value, this.jsonSchema, this.cipher, path)) : json;
  }

  /** `onSecret` is told every secret, so that it can be kept out of logs. */
  load(stored: string, onSecret: (secret: unknown) => void): unknown {
    return this.parse(unseal(stored, this.cipher, onSecret));
  }

  /** Equal secrets encrypt differently each time, so the stored texts alone cannot tell. */
  isSame(stored: string, other: string): boolean {
    if (stored === other || !this.#traits.hasSecrets) return stored === other;
    const plain = (text: string): string => JSON.stringify(unseal(text, this.cipher, () => {}));
    try {
      return hasSealed(stored) === hasSealed(other) && plain(stored) === plain(other);
    } catch {
      // It was encrypted with another key.
      return false;
    }
  }
}
