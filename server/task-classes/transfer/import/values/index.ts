import type { Core } from '@strapi/strapi';
import { valueSchema } from '../../../../models/field-values';
import { modelOf } from '../../../../models';
import { type Field, isLink, isList, isNested, portableFields, type Row } from '../../portable';
import { Refusal } from '../refusal';
import { type DateStyle, readDate, readDateTime, readTime } from './dates';
import { type NumberStyle, readNumber } from './numbers';

export interface Style extends NumberStyle, DateStyle {
  /** Every value is text, as in a CSV file. */
  isText: boolean;
}

// Spreadsheets write these two in their own language.
const TRUE = /^(true|t|yes|y|on|1|x|wahr|vrai|verdadero|verdadeiro|vero|waar|ja|oui|sí)$/i;
const FALSE = /^(false|f|no|n|off|0|falsch|faux|falso|onwaar|nein|non)$/i;
/** No number or date is longer, and the patterns for those are spared anything that is. */
const MAX_TYPED_LENGTH = 100;

const TYPED: Record<string, (text: string, style: Style) => unknown> = {
  integer(text, style) {
    const value = Number(readNumber(text, true, style));
    if (value !== (value | 0)) throw new Refusal('is too large for the field');
    return value;
  },
  biginteger(text, style) {
    const value = BigInt(readNumber(text, true, style));
    if (value !== BigInt.asIntN(64, value)) throw new Refusal('is too large for the field');
    return String(value);
  },
  float: readFloat,
  decimal: readFloat,
  boolean(text) {
    if (TRUE.test(text) || FALSE.test(text)) return TRUE.test(text);
    throw new Refusal('is neither true nor false');
  },
  date: readDate,
  datetime: readDateTime,
  time: readTime,
};

function readFloat(text: string, style: Style): number {
  const value = Number(readNumber(text, false, style));
  if (!Number.isFinite(value)) throw new Refusal('is too large for the field');
  return value;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal('is not JSON');
  }
}

/** Reads values as people and programs write them, into the form that an export has. */
export class ValueReader {
  readonly #schemas = new WeakMap<Field, ReturnType<typeof valueSchema>>();

  constructor(
    private readonly strapi: Core.Strapi,
    private readonly style: Style,
  ) {}

  /** A refusal names the field and the value. */
  read(name: string, field: Field, value: unknown, isText = this.style.isText): unknown {
    try {
      return this.#convert(field, value, isText);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const shown = JSON.stringify(value).replace(/(?<=^.{40}).+/s, '…');
      throw new Refusal(
        /^\w+[:.]/.test(error.message)
          ? `${name}.${error.message}`
          : `${name}: ${shown} ${error.message}`,
      );
    }
  }

  #convert(field: Field, value: unknown, isText: boolean): unknown {
    const isBlank = typeof value === 'string' && !value.trim();
    const holdsText = ['string', 'text', 'richtext'].includes(field.type);
    if (value === null || (isBlank && !holdsText) || (isText && value === ''))
      return isList(field) ? [] : null;
    if (['json', 'blocks'].includes(field.type)) return isText ? parseJson(value as string) : value;
    if (isNested(field))
      return this.#fit(
        field,
        [isText ? parseJson(value as string) : value]
          .flat()
          .map((part) => this.#component(field, part)),
      );
    if (isLink(field)) return this.#fit(field, readLinks(value));
    if (typeof value === 'object') throw new Refusal('is not a single value');

    const readTyped = TYPED[field.type];
    if (readTyped) {
      const text = String(value).trim();
      if (text.length > MAX_TYPED_LENGTH) throw new Refusal(`is too long for a ${field.type}`);
      if (typeof value !== 'number') return readTyped(text, this.style);
      if (field.type === 'biginteger' && !Number.isSafeInteger(value))
        throw new Refusal('has lost digits: write it in quotes');
      return readTyped(text, { ...this.style, decimalMark: 'point' });
    }
    const schema = this.#schemas.getOrInsertComputed(field, valueSchema);
    const parsed = schema?.safeParse(holdsText ? String(value) : String(value).trim());
    if (parsed?.error) throw new Refusal(`does not fit. ${parsed.error.issues[0]!.message}`);
    return parsed ? parsed.data : value;
  }

  #fit(field: Field, items: unknown[]): unknown {
    if (isList(field)) return items;
    if (items.length > 1) throw new Refusal('is a list, and the field holds one');
    return items[0] ?? null;
  }

  #component({ component, components = [] }: Field, given: unknown): Row {
    if (typeof given !== 'object' || given === null) throw new Refusal('is not a JSON object');
    const { __component: named, id: _, ...values } = given as Row;
    const uid = component ?? components.find((allowed) => allowed === named);
    if (!uid) throw new Refusal(`needs a __component that is one of ${components.join(', ')}`);
    const fields = new Map(portableFields(modelOf(this.strapi, uid)));
    const entries = Object.entries(values).map(([name, value]) => {
      if (!fields.has(name)) throw new Refusal(`has "${name}", which is no field of ${uid}`);
      return [name, this.read(name, fields.get(name)!, value, false)];
    });
    return { ...(!component && { __component: uid }), ...Object.fromEntries(entries) };
  }
}

export const isDocumentId = (text: unknown): text is string =>
  typeof text === 'string' && /^[\w.-]{1,255}$/.test(text);

function readLinks(value: unknown): string[] {
  const given =
    typeof value === 'string' ? value.split(/[,;\n]/).map((id) => id.trim()) : [value].flat();
  const ids = given.filter((item) => item !== '').map((item) => Object(item).documentId ?? item);
  if (ids.every(isDocumentId)) return [...new Set(ids)];
  throw new Refusal('is not a documentId');
}
