import type { Core } from '@strapi/strapi';
import { hasDrafts, isLocalized, type Model } from '../../../models';
import { type Field, portableFields, type Row, statusColumn } from '../portable';
import type { Params } from './parameters';
import { Refusal } from './refusal';
import type { SourceRow } from './tables/table';
import { isDocumentId, type Style, ValueReader } from './values';

/** What a row asks for. */
export interface Wish {
  /** Its value in the field to match by. */
  key: string | undefined;
  locale: string | undefined;
  publish: boolean;
  data: Row;
  createdAt: unknown;
}

export type ReadWish = (row: SourceRow, matchBy: string) => Wish;

const STATUS: Field = { type: 'enumeration', enum: ['draft', 'published'] };

async function localeReader(
  strapi: Core.Strapi,
  model: Model,
): Promise<(given: unknown) => string | undefined> {
  if (!isLocalized(model)) return () => undefined;
  const service = strapi.plugin('i18n').service('locales');
  const codes: string[] = (await service.find()).map(({ code }: Row) => code);
  const usual: string = await service.getDefaultLocale();
  return (given) => {
    const typed = String(given || usual).trim();
    const code = codes.find(
      (known) => known.toLowerCase() === typed.toLowerCase().replace('_', '-'),
    );
    if (code) return code;
    throw new Refusal(`locale: "${typed.slice(0, 40)}" is not one of ${codes.join(', ')}`);
  };
}

export async function wishReader(
  strapi: Core.Strapi,
  model: Model,
  { status }: Params,
  style: Style,
): Promise<ReadWish> {
  const [reader, fields] = [new ValueReader(strapi, style), portableFields(model)];
  const readLocale = await localeReader(strapi, model);
  const column = statusColumn(model);

  return ({ values, fault }, matchBy) => {
    if (fault) throw new Refusal(fault);
    const present = fields.filter(([name]) => Object.hasOwn(values, name));
    const data = Object.fromEntries(
      present.map(([name, field]) => [name, reader.read(name, field, values[name])]),
    );
    const key =
      String((matchBy === 'documentId' ? values : data)[matchBy] ?? '').trim() || undefined;
    if (matchBy !== 'documentId' && !key)
      throw new Refusal(`${matchBy}: is empty, and rows are matched by it`);
    if (matchBy === 'documentId' && key && !isDocumentId(key)) {
      throw new Refusal('documentId: has other signs than letters and digits');
    }
    if (!key && present.length === 0) throw new Refusal('Has no value to import');
    const wanted =
      status === 'as in the file' && hasDrafts(model)
        ? reader.read(column, STATUS, values[column] ?? null)
        : status;
    return {
      key,
      locale: readLocale(values.locale),
      publish: hasDrafts(model) && wanted === 'published',
      data,
      createdAt: reader.read('createdAt', { type: 'datetime' }, values.createdAt ?? null),
    };
  };
}
