import type { MASK as SERVER_MASK } from '#server/engine/classes/secrets';
import type { TaskClass } from '../../../api/choices';
import { toConditions } from './conditions';
import { fromLines, toLines } from './lines';

/** What the server gives in place of a saved secret. */
export const MASK: typeof SERVER_MASK = '••••••••';

const pickers = [
  'contentType',
  'document',
  'locale',
  'field',
  'filters',
  'multiline',
  'file',
] as const;

interface PropertySchema {
  type?: string;
  enum?: unknown[];
  items?: PropertySchema;
  anyOf?: PropertySchema[];
  default?: unknown;
  title?: string;
  description?: string;
  secret?: boolean;
  hidden?: boolean;
  input?: string;
}

type Plain = 'string' | 'password' | 'integer' | 'float' | 'boolean';

export interface Parameter {
  taskClass: string;
  name: string;
  /** In the class's own language. */
  label: string;
  input:
    | Plain
    | (typeof pickers)[number]
    | 'choice'
    | 'choices'
    | 'contentTypes'
    | 'lines'
    | 'json'
    | 'hidden';
  required: boolean;
  schema: PropertySchema;
}

/** A field for each parameter of a class, or null if its parameters can only be typed as JSON. */
export function parametersOf(taskClass: TaskClass | undefined): Parameter[] | null {
  if (!taskClass) return null;
  const {
    properties,
    required = [],
    additionalProperties,
  } = taskClass.paramsSchema as {
    properties?: Record<string, PropertySchema>;
    required?: string[];
    additionalProperties?: unknown;
  };
  // Strapi's form reads a name with dots or brackets as a path.
  const hasPlainNames = Object.keys(properties ?? {}).every((name) => /^[a-z_][\w-]*$/i.test(name));
  if (!properties || additionalProperties || !hasPlainNames) return null;

  return Object.entries(properties).map(([name, given]) => {
    const [only, ...others] = given.anyOf?.filter(({ type }) => type !== 'null') ?? [];
    const isNullable = only !== undefined && others.length === 0;
    const schema = isNullable ? { ...only, ...given } : given;
    return {
      taskClass: taskClass.name,
      name,
      label: schema.title ?? inWords(name),
      input: inputFor(schema),
      required: required.includes(name) && schema.default === undefined && !isNullable,
      schema,
    };
  });
}

/** A class that works on an upload runs once for that, and makes no task. */
export const needsFile = (taskClass: TaskClass): boolean =>
  parametersOf(taskClass)?.some(({ input }) => input === 'file') ?? false;

function inWords(name: string): string {
  const words = name.replaceAll(/(?<=[a-z])(?=[A-Z])|[-_]/g, ' ').trim();
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

function inputFor({
  type,
  secret,
  hidden,
  input,
  items,
  enum: choices,
}: PropertySchema): Parameter['input'] {
  if (hidden) return 'hidden';
  if (secret) return type === 'string' ? 'password' : 'json';
  if (input === 'filters') return input;
  if (type === 'string')
    return pickers.find((picker) => picker === input) ?? (choices ? 'choice' : 'string');
  if (type === 'array' && input === 'contentType') return 'contentTypes';
  if (type === 'array' && items?.type === 'string' && !items.secret)
    return items.enum ? 'choices' : 'lines';
  if (type === 'number') return 'float';
  return type === 'integer' || type === 'boolean' ? type : 'json';
}

/** What the fields hold: an object of values, or the text of the one JSON field. */
export type ParamValues = Record<string, unknown> | string | null;

export type OnFault = (path: string[], fault: 'required' | 'badJson' | 'secretAgain') => void;

export function toParamValues(
  parameters: Parameter[] | null,
  params: Record<string, unknown>,
): ParamValues {
  if (!parameters) return JSON.stringify(params, null, 2);
  return Object.fromEntries(
    parameters.map(({ name, input, schema }) => {
      const value = Object.hasOwn(params, name) ? params[name] : schema.default;
      if (value === undefined || value === null) return [name, input === 'password' ? '' : null];
      if (input === 'lines') return [name, toLines(value as string[])];
      return [
        name,
        input === 'json' || input === 'filters' ? JSON.stringify(value, null, 2) : value,
      ];
    }),
  );
}

export function parseJson(json: string, path: string[], onFault: OnFault): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return onFault(path, 'badJson');
  }
}

/** Empty fields are left out, so that the class's defaults apply. */
export function fromParamValues(
  parameters: Parameter[] | null,
  values: ParamValues,
  onFault: OnFault,
): unknown {
  if (typeof values === 'string' || values === null)
    return parseJson(values || '{}', ['params'], onFault);

  function read({ name, input, required, schema }: Parameter): unknown {
    const [value, path] = [(values as Record<string, unknown>)[name] ?? '', ['params', name]];
    if (value === '') {
      if (required) return onFault(path, 'required');
      if (schema.anyOf?.some(({ type }) => type === 'null')) return null;
      // An emptied list is meant to be empty, and not to go back to its default.
      return input === 'lines' && schema.default !== undefined ? [] : undefined;
    }
    if (JSON.stringify(value).includes(MASK)) onFault(path, 'secretAgain');
    if (input === 'lines') return fromLines(String(value));
    if (input === 'filters') return readFilters(String(value), path, onFault);
    return input === 'json' ? parseJson(String(value), path, onFault) : value;
  }
  const entries = (parameters ?? []).map((parameter) => [parameter.name, read(parameter)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

export function readFilters(json: string, path: string[], onFault: OnFault): unknown {
  // "Contains nothing" is true of every entry, which no one means by a condition left blank.
  if (
    toConditions(json)?.some(({ operator, value }) => operator === '$containsi' && value === '')
  ) {
    onFault(path, 'required');
  }
  return parseJson(json, path, onFault);
}
