import { setImmediate as nextTurn } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Core } from '@strapi/strapi';
import { z } from 'zod';
import { options, siteFilters, type TaskClass, taskManager } from '../../index';
import { hasDrafts, isLocalized, keyOf, type Model, modelOf } from '../../models';
import * as shared from '../entries/parameters';
import { type Entry, Selection } from '../entries/selection';
import { WALK_TIMEOUT_MS } from '../entries/walk';
import { checkCollection, checkFileStore } from './collection';
import { BYTE_ORDER_MARK, toCsv } from './csv-cells';
import {
  columnsOf,
  type Field,
  isLink,
  populateFor,
  portableFields,
  type Row,
  statusColumn,
  toPortable,
} from './portable';

const PAGE_SIZE = 250;

const shape = options({
  contentType: shared.contentType,
  format: z.enum(['csv', 'jsonl']).default('csv').meta({ title: 'Format' }),
  entries: shared.entries.default('all').meta({ title: 'Entries' }),
  filters: shared.filters,
});

type Params = z.output<typeof shape>;

interface Place {
  file: string;
  afterId: number;
  done: number;
  rows: number;
}

export function exportEntries(strapi: Core.Strapi): TaskClass<Params> {
  /** An entry with unpublished changes takes two rows: what is live, and then its draft. */
  async function rowsOf(
    model: Model,
    page: Entry[],
    { entries }: Params,
    site: string | null,
  ): Promise<Row[]> {
    const fields = portableFields(model);
    const read = (where: object): Promise<(Row & Entry)[]> =>
      strapi.db
        .query(model.uid)
        .findMany({ where, populate: populateFor(strapi, fields), orderBy: 'id' });
    const documentId = { $in: page.map((entry) => entry.documentId) };
    const isLive = { documentId, publishedAt: { $notNull: true } };
    const live =
      hasDrafts(model) && entries === 'all'
        ? await read({ $and: [isLive, siteFilters(strapi, model.uid, site)] })
        : [];
    const liveByKey = new Map(live.map((row) => [keyOf(row), row]));

    return (await read({ id: { $in: page.map(({ id }) => id) } })).flatMap((row) => {
      const versions = [liveByKey.get(keyOf(row)) ?? [], row].flat();
      const values = versions.map((version) => toPortable(strapi, fields, version));
      if (isDeepStrictEqual(values[0], values[1])) versions.pop();
      return versions.map((version, at) => ({
        documentId: version.documentId,
        ...(isLocalized(model) && { locale: version.locale }),
        ...(hasDrafts(model) && {
          [statusColumn(model)]: version.publishedAt ? 'published' : 'draft',
        }),
        ...values[at],
        createdAt: version.createdAt,
      }));
    });
  }

  async function write(model: Model, rows: Row[], { format }: Params): Promise<string> {
    if (format === 'jsonl') return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
    const columns = columnsOf(model);
    return toCsv(
      rows.map((row) => columns.map((name) => toCell(model.attributes[name], row[name]))),
    );
  }

  return {
    name: 'core::export',
    description: 'Write the entries of a collection to a CSV or JSON Lines file',
    params: shape.superRefine(shared.refinement((params) => void checkCollection(strapi, params))),
    timeoutMs: WALK_TIMEOUT_MS,
    permissions: ({ contentType }) => [shared.contentPermission('read', contentType)],
    check: () => checkFileStore(strapi),
    preview: ({ params, site }) =>
      Selection.of(strapi, params, site, ['createdAt']).preview('createdAt'),

    async run({ params, site, job, signal, progress, checkpoint }) {
      const [{ contentType, format }, tasks] = [params, taskManager(strapi)];
      const [model, selection] = [modelOf(strapi, contentType), Selection.of(strapi, params, site)];

      async function begin(): Promise<Place> {
        const name = `${model.info.pluralName}-${Temporal.Now.plainDateISO()}.${format}`;
        const head = format === 'csv' ? BYTE_ORDER_MARK + (await toCsv([columnsOf(model)])) : '';
        const file = await tasks.createFile({ name, jobId: job.id, contentType, site }, head);
        return { file: file.id, afterId: 0, done: 0, rows: 0 };
      }

      const place = structuredClone(checkpoint.value as Place | undefined) ?? (await begin());
      const total = await selection.count();
      for await (const page of selection.pages(place.afterId, PAGE_SIZE)) {
        await nextTurn();
        signal.throwIfAborted();
        const rows = await rowsOf(model, page, params, site);
        const text = await write(model, rows, params);
        place.afterId = page.at(-1)!.id;
        place.done += page.length;
        place.rows += rows.length;
        await strapi.db.transaction(async () => {
          await tasks.appendFile(place.file, text);
          await checkpoint.save(place);
        });
        progress(place.done, Math.max(place.done, total));
      }
      await tasks.updateFile(place.file, { isOffered: true });
      return { file: place.file, entries: place.done, rows: place.rows };
    },
  };
}

function toCell(field: Field | undefined, value: unknown): string {
  if (value === null || value === undefined) return '';
  if (field && isLink(field)) return [value].flat().join(', ');
  return typeof value === 'object' || field?.type === 'json'
    ? JSON.stringify(value)
    : String(value);
}
