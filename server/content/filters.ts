import type { Core } from '@strapi/strapi';
import { InputError } from '../engine/input-error';
import { assertJson } from '../engine/json';
import type { Filters } from '../store/stored-trigger';
import { TEXT_TYPES, valueSchema } from '../models/field-values';
import { type Attribute, attributeOf, MEDIA, type Model, modelOf } from '../models';

// Strapi drops what it cannot read from a filter, which then matches more than was meant, and
// leaves other mistakes to the database, where they would undo an editor's save.

type Path = readonly PropertyKey[];

const COMPARISONS = ['$eq', '$ne', '$lt', '$lte', '$gt', '$gte'];
const LISTS = ['$in', '$notIn', '$between'];
const NULL_TESTS = ['$null', '$notNull'];
const TEXT_TESTS = ['$contains', '$notContains', '$startsWith', '$endsWith']
  .flatMap((operator) => [operator, `${operator}i`])
  .concat('$eqi', '$nei');
const GROUPS = ['$and', '$or'];
const MAX_VALUES = 1000;
const MAX_RELATIONS = 10;

const isObject = (value: unknown): value is Filters =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Gives the filters with each value as its field holds it, or throws for what does not fit. */
export function parseFilters(
  strapi: Core.Strapi,
  contentType: string,
  filters: Filters = {},
  rootPath: Path = ['filters'],
): Filters {
  assertJson(filters, rootPath);
  let [values, relations] = [0, 0];

  function mapEntries(
    given: unknown,
    path: Path,
    parse: (key: string, value: unknown, path: Path) => unknown,
  ): Filters {
    const entries = isObject(given) ? Object.entries(given) : [];
    if (entries.length === 0) throw InputError.at(path, 'Expected an object with a condition');
    return Object.fromEntries(
      entries.map(([key, value]) => [key, parse(key, value, [...path, key])]),
    );
  }

  function mapList(given: unknown, path: Path, parse: (item: unknown, path: Path) => unknown) {
    if (!Array.isArray(given) || given.length === 0) {
      throw InputError.at(path, 'Expected a list that is not empty');
    }
    return given.map((item, index) => parse(item, [...path, index]));
  }

  function onModel(model: Model, given: unknown, modelPath: Path): Filters {
    return mapEntries(given, modelPath, (key, value, path) => {
      if (key === '$not') return onModel(model, value, path);
      if (GROUPS.includes(key)) return mapList(value, path, (item, at) => onModel(model, item, at));
      const attribute = attributeOf(model, key);
      if (!attribute || isSecret(model, attribute)) {
        throw InputError.at(path, `${model.uid} has no field "${key}" to filter by`);
      }
      const target = attribute.type === 'media' ? MEDIA : (attribute.target ?? attribute.component);
      if (target) return onRelation(modelOf(strapi, target), value, path);
      if (valueSchema(attribute) || ['json', 'blocks'].includes(attribute.type)) {
        return onField(attribute, value, path);
      }
      throw InputError.at(path, 'Strapi cannot filter by this kind of field');
    });
  }

  function onRelation(target: Model, given: unknown, path: Path): unknown {
    if (++relations > MAX_RELATIONS) {
      throw InputError.at(rootPath, `Follows more than ${MAX_RELATIONS} relations`);
    }
    const keys = isObject(given) ? Object.keys(given) : [];
    const operator = keys.find((key) => key.startsWith('$'));
    if (operator && keys.length > 1) {
      throw InputError.at(path, `On a relation ${operator} must stand alone: use $and`);
    }
    const namesFields = isObject(given) && (!operator || GROUPS.includes(operator));
    return namesFields ? onModel(target, given, path) : onField({ type: 'integer' }, given, path);
  }

  function onField(attribute: Attribute, given: unknown, fieldPath: Path): unknown {
    const read = (value: unknown, path: Path): unknown => onValue(attribute, value, path);
    if (Array.isArray(given)) return mapList(given, fieldPath, read);
    if (!isObject(given)) return given === null ? null : read(given, fieldPath);

    return mapEntries(given, fieldPath, (operator, value, path) => {
      if (operator === '$not') return onField(attribute, value, path);
      if (NULL_TESTS.includes(operator)) return onValue({ type: 'boolean' }, value, path);
      if (value === null && (operator === '$eq' || operator === '$ne')) return null;
      if (COMPARISONS.includes(operator)) return read(value, path);
      if (operator === '$between' && [value].flat().length !== 2) {
        throw InputError.at(path, 'Expected a list of two values');
      }
      if (LISTS.includes(operator)) return mapList([value].flat(), path, read);
      if (!TEXT_TESTS.includes(operator)) {
        const known = [...COMPARISONS, ...LISTS, ...NULL_TESTS, ...TEXT_TESTS].join(', ');
        throw InputError.at(path, `Unknown operator: the known ones are ${known}`);
      }
      if (!TEXT_TYPES.includes(attribute.type)) throw InputError.at(path, 'Only for text fields');
      if (value === '') throw InputError.at(path, 'Expected some text');
      return onValue({ type: 'string' }, value, path);
    });
  }

  function onValue(attribute: Attribute, value: unknown, path: Path): unknown {
    if (++values > MAX_VALUES) throw InputError.at(rootPath, `More than ${MAX_VALUES} values`);
    const parsed = valueSchema(attribute)?.safeParse(value);
    if (parsed?.success) return parsed.data;
    throw InputError.at(path, parsed?.error.issues[0]!.message ?? 'Use $null or $notNull here');
  }

  return Object.keys(filters).length === 0
    ? {}
    : onModel(modelOf(strapi, contentType), filters, rootPath);
}

/** Whether a filter matches would spell these out, letter by letter. */
function isSecret({ uid }: Model, attribute: Attribute): boolean {
  const isAccountData = /^(admin|plugin)::/.test(uid) && uid !== MEDIA;
  return attribute.type === 'password' || (isAccountData && attribute.private === true);
}
