import type { TaskClassInfo } from '#server/index';

interface PropertySchema {
  type?: string;
  enum?: unknown[];
  default?: unknown;
  title?: string;
  description?: string;
  secret?: boolean;
}

export interface Parameter {
  name: string;
  input: 'string' | 'password' | 'integer' | 'float' | 'boolean' | 'choice' | 'json';
  required: boolean;
  schema: PropertySchema;
}

/** A field for each parameter of a class, or null if its parameters can only be typed as JSON. */
export function parametersOf(taskClass: TaskClassInfo | undefined): Parameter[] | null {
  const {
    properties,
    required = [],
    additionalProperties,
  } = (taskClass?.paramsSchema ?? {}) as {
    properties?: Record<string, PropertySchema>;
    required?: string[];
    additionalProperties?: unknown;
  };
  // Strapi's form reads a name with dots or brackets as a path.
  const hasPlainNames = Object.keys(properties ?? {}).every((name) => /^[a-z_][\w-]*$/i.test(name));
  if (!properties || additionalProperties || !hasPlainNames) return null;

  return Object.entries(properties).map(([name, schema]) => ({
    name,
    input: inputFor(schema),
    required: required.includes(name) && schema.default === undefined,
    schema,
  }));
}

function inputFor({ type, secret, enum: choices }: PropertySchema): Parameter['input'] {
  if (type === 'string') return secret ? 'password' : choices ? 'choice' : 'string';
  if (secret) return 'json';
  if (type === 'number') return 'float';
  return type === 'integer' || type === 'boolean' ? type : 'json';
}

/** What the fields hold: an object of values, or the text of the one JSON field. */
export type ParamValues = Record<string, unknown> | string | null;

export function toParamValues(
  parameters: Parameter[] | null,
  params: Record<string, unknown>,
): ParamValues {
  if (!parameters) return JSON.stringify(params, null, 2);
  return Object.fromEntries(
    parameters.map(({ name, input, schema }) => {
      const value = Object.hasOwn(params, name) ? params[name] : schema.default;
      if (value === undefined) return [name, input === 'password' ? '' : null];
      return [name, input === 'json' ? JSON.stringify(value, null, 2) : value];
    }),
  );
}

/** Empty fields are left out, so that the class's defaults apply. */
export function fromParamValues(
  parameters: Parameter[] | null,
  values: ParamValues,
  onBadJson: (path: string[]) => void,
): unknown {
  function parse(json: string, path: string[]): unknown {
    try {
      return JSON.parse(json);
    } catch {
      return onBadJson(path);
    }
  }

  if (typeof values === 'string' || values === null) return parse(values || '{}', ['params']);
  return Object.fromEntries(
    (parameters ?? [])
      .filter(({ name }) => (values[name] ?? '') !== '')
      .map(({ name, input }) => [
        name,
        input === 'json' ? parse(String(values[name]), ['params', name]) : values[name],
      ]),
  );
}
