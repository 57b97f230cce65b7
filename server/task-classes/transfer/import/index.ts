import type { Core } from '@strapi/strapi';
import {
  InputError,
  PermanentError,
  type Preview,
  type TaskClass,
  taskManager,
} from '../../../index';
import { hasDrafts, labelField, modelOf } from '../../../models';
import { contentPermission } from '../../entries/parameters';
import { WALK_TIMEOUT_MS } from '../../entries/walk';
import { checkFileStore } from '../collection';
import { EntryWriter } from './entry-writer';
import { Importer } from './importer';
import { type Params, paramsFor } from './parameters';
import type { Plan } from './plan';
import { reasonFor } from './refusal';
import { Source } from './source';
import type { SourceRow } from './tables/table';

const PREVIEW_ROWS = 50;

function describe({ outcome, data, publish }: Plan): string {
  if (outcome === 'unchanged') return 'Unchanged';
  if (outcome === 'created') return publish ? 'Create and publish' : 'Create';
  const fields = Object.keys(data).join(', ');
  if (!fields) return 'Publish';
  return publish ? `Update ${fields}, and publish` : `Update ${fields}`;
}

export function importEntries(strapi: Core.Strapi, timeZone: string): TaskClass<Params> {
  async function preview(params: Params, site: string | null): Promise<Preview> {
    const source = await Source.open(strapi, params, site, timeZone);
    const [total, first] = [await source.count(), [] as SourceRow[]];
    for await (const row of source.table.rows()) if (first.push(row) === PREVIEW_ROWS) break;
    const [planner, writer] = [
      await source.plannerFor(first, params.matchBy),
      new EntryWriter(strapi, source.model),
    ];

    async function foresee(row: SourceRow): Promise<string> {
      const plan = await planner.plan(row);
      await writer.validate(plan);
      return describe(plan);
    }

    const items = await Array.fromAsync(first, async (row) => ({
      label: [`Line ${row.line}`, row.values[labelField(source.model)]]
        .filter(Boolean)
        .join(': ')
        .slice(0, 100),
      detail: await foresee(row).catch((error) => `Refused. ${reasonFor(error)}`),
    }));
    return { items, total };
  }

  return {
    name: 'core::import',
    description: 'Create and update the entries of a collection from a CSV or JSON Lines file',
    params: paramsFor(strapi),
    timeoutMs: WALK_TIMEOUT_MS,
    check: () => checkFileStore(strapi),

    permissions({ contentType, status }) {
      const mayPublish = status !== 'draft' && hasDrafts(modelOf(strapi, contentType));
      const actions = ['read', 'create', 'update', ...(mayPublish ? ['publish'] : [])];
      return actions.map((action) => contentPermission(action, contentType));
    },

    preview: ({ params, site }) =>
      preview(params, site).catch((error) => {
        throw error instanceof PermanentError
          ? InputError.at(['params', 'file'], error.message)
          : error;
      }),

    async run(context) {
      const { params, site, job, log } = context;
      const source = await Source.open(strapi, params, site, timeZone);
      const tasks = taskManager(strapi);
      if (!(await tasks.getFile(params.file))?.jobId)
        await tasks.updateFile(params.file, { jobId: job.id });
      if (source.table.skipped.length > 0)
        log('Skipping the columns %s', source.table.skipped.join(', '));

      const importer = new Importer(strapi, context, source);
      await importer.run();
      const { counts, firstRefusal, refusedFile } = importer.tally.place;
      if (firstRefusal && counts.created + counts.updated + counts.unchanged === 0) {
        // Nothing was written, so a retry may start anew.
        await context.checkpoint.save(null);
        throw new PermanentError(`No row could be imported. ${firstRefusal}`);
      }
      return { ...counts, refusedFile };
    },
  };
}
