import type { Core } from '@strapi/strapi';
import { PermanentError, siteFilters, siteLinkOf, taskManager } from '../../../index';
import { type Model, modelOf } from '../../../models';
import { portableFields } from '../portable';
import { Matches } from './matches';
import type { Params } from './parameters';
import { type Home, type Plan, planFor } from './plan';
import { openTable } from './tables';
import { ColumnNames, type SourceRow, type Table } from './tables/table';
import { type ReadWish, type Wish, wishReader } from './wishes';

/** Plans the rows of one page, in their order. Each plan counts on those before it being carried out. */
export interface Planner {
  /** Throws why the row cannot be imported. */
  plan(row: SourceRow): Promise<Plan>;
  /** After a rollback. */
  forgetAll(): void;
}

async function homeOf(strapi: Core.Strapi, model: Model, site: string): Promise<Home> {
  const { relation, key } = siteLinkOf(strapi, model.uid);
  if (!relation) throw new PermanentError('Only a Global task can import sites.');
  const found = await strapi.db
    .query(model.attributes[relation]!.target!)
    .findOne({ where: { [key]: site } });
  if (!found) throw new PermanentError(`There is no site "${site}".`);
  return { relation, documentId: found.documentId };
}

/** An uploaded file, and what its rows mean for a collection. */
export class Source {
  private constructor(
    private readonly strapi: Core.Strapi,
    readonly model: Model,
    readonly name: string,
    readonly table: Table,
    private readonly readWish: ReadWish,
    private readonly site: { key: string | null; home?: Home },
  ) {}

  static async open(
    strapi: Core.Strapi,
    params: Params,
    site: string | null,
    usualZone: string,
  ): Promise<Source> {
    const [tasks, model] = [taskManager(strapi), modelOf(strapi, params.contentType)];
    const file = await tasks.getFile(params.file);
    // Or a preview would show the file to those who may not read what it holds.
    const isForThis =
      (file?.contentType ?? model.uid) === model.uid && (site === null || file?.site === site);
    if (!file || !isForThis) {
      throw new PermanentError(
        'The file has expired, or is for another content type or site: upload it again.',
      );
    }
    const names = new ColumnNames(model, params.skipUnknownColumns);
    const table = await openTable(() => tasks.readFile(file.id), params.encoding, names);
    const readWish = await wishReader(strapi, model, params, {
      ...params,
      timeZone: params.timeZone ?? usualZone,
      writesPoints: table.writesPoints,
      isText: table.format === 'csv',
    });
    const home = site === null ? undefined : await homeOf(strapi, model, site);
    return new Source(strapi, model, file.name, table, readWish, { key: site, home });
  }

  /** Reads the whole file, and so throws if any part of it is broken. */
  async count(signal?: AbortSignal): Promise<number> {
    let rows = 0;
    for await (const _ of this.table.rows()) if (++rows % 1000 === 0) signal?.throwIfAborted();
    return rows;
  }

  async plannerFor(page: SourceRow[], matchBy = 'documentId'): Promise<Planner> {
    const { strapi, model, site } = this;
    const read = page.map((row) => Promise.try(this.readWish, row, matchBy));
    const wishes = new Map(page.map((row, at) => [row, read[at]!]));
    const readable: Wish[] = (await Promise.allSettled(read)).flatMap((settled) =>
      settled.status === 'fulfilled' ? settled.value : [],
    );
    const matches = new Matches(strapi, {
      model,
      matchBy,
      // Publishing puts all fields online, and not only those of the row.
      fields: portableFields(model).filter(([name]) =>
        readable.some(({ data, publish }) => publish || name in data),
      ),
      siteFilters: siteFilters(strapi, model.uid, site.key),
    });
    await matches.readAhead(readable);

    return {
      forgetAll: () => matches.forgetAll(),
      async plan(row) {
        const wish = await wishes.get(row)!;
        const plan = planFor(model, wish, await matches.versionsFor(wish), matchBy, site.home);
        if (plan.outcome !== 'unchanged') matches.forget(wish, plan.documentId ?? wish.key);
        return plan;
      },
    };
  }
}
