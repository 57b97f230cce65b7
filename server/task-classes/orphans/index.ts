import type { Core } from '@strapi/strapi';
import { z } from 'zod';
import {
  type ContentEvent,
  InputError,
  options,
  PermanentError,
  type Preview,
  type TaskClass,
} from '../../index';
import { MEDIA } from '../../models';
import { inTurn } from '../entries/in-turn';
import { type Entry, NOTHING, Selection } from '../entries/selection';
import { Walk, WALK_TIMEOUT_MS } from '../entries/walk';
import { filesOfEntry } from './files-of-entry';
import { unlinked, unused } from './usage';

const HOUR_MS = 3_600_000;
const LISTED = 100;
/** All text is read once for each page of files. */
const PAGE_SIZE = 2000;
const SITE_SWEEP = 'The media library belongs to no site: only a Global task can sweep it';

const shape = options({
  graceHours: z.number().min(0).max(8760).default(24).meta({
    title: 'Grace period (hours)',
    description: 'After a delete; in a sweep, after a file was last changed',
  }),
  deleteInSweep: z.boolean().default(false).meta({
    title: 'Delete in a sweep',
    description: 'A run that no delete triggered looks at the whole library. Otherwise it reports',
  }),
});

type Params = z.output<typeof shape>;

export function orphans(strapi: Core.Strapi): TaskClass<Params> {
  const files = (): Selection =>
    Selection.of(strapi, { contentType: MEDIA }, null, ['hash', 'url']);

  const atRest = ({ graceHours }: Params): Selection =>
    files().where({
      updatedAt: { $lte: new Date(Date.now() - graceHours * HOUR_MS).toISOString() },
    });

  function leftBy({ snapshot }: ContentEvent): Selection {
    if (!Array.isArray(snapshot)) {
      throw new PermanentError('core::orphans takes only triggers on delete.');
    }
    return files().where(snapshot.length > 0 ? { hash: { $in: snapshot } } : NOTHING);
  }

  /** False if someone has taken the file up, or removed it, since its page was looked at. */
  async function remove(file: Entry): Promise<boolean> {
    const whole = await strapi.db.query(MEDIA).findOne({ where: { id: file.id } });
    if (!whole || (await unlinked(strapi, [file])).length === 0) return false;
    await strapi.plugin('upload').service('upload').remove(whole);
    return true;
  }

  return {
    name: 'core::orphans',
    description: 'Remove the media that a deleted entry used and nothing else does',
    params: shape,
    timeoutMs: WALK_TIMEOUT_MS,
    suggests: { triggers: [{ events: ['delete'] }] },
    permissions: () => [
      { action: 'plugin::upload.read' },
      { action: 'plugin::upload.assets.update' },
    ],

    async onTrigger({ params, event }) {
      if (event.name !== 'delete') return {};
      const snapshot = event.contentType === MEDIA ? [] : await filesOfEntry(strapi, event);
      return { snapshot, delayMs: snapshot.length > 0 ? params.graceHours * HOUR_MS : 0 };
    },

    async preview({ params, site }) {
      if (site !== null) throw InputError.at(['site'], SITE_SWEEP);
      const preview: Preview = { items: [], total: 0 };
      for await (const page of atRest(params).pages(0, PAGE_SIZE)) {
        for (const { name, url } of await unused(strapi, page)) {
          if (preview.total++ < LISTED) preview.items.push({ label: `${name}`, detail: `${url}` });
        }
      }
      return preview;
    },

    async run(context) {
      const { params, event, site, signal, log } = context;
      if (!event && site !== null) throw new PermanentError(`${SITE_SWEEP}.`);
      const selection = event ? leftBy(event) : atRest(params);
      const deletes = event !== null || params.deleteInSweep;
      const walk = await Walk.resume(context, () => ({
        unused: 0,
        deleted: 0,
        files: [] as unknown[],
      }));
      const report = walk.state;

      const sift = (page: Entry[]): Promise<Entry[]> => unused(strapi, page, signal);
      for await (const file of walk.over(selection, { pageSize: PAGE_SIZE, sift })) {
        if (report.unused++ < LISTED) report.files.push(file.url);
        try {
          // The jobs for a document's locales come to the files that those shared at one time.
          if (!deletes || !(await inTurn(MEDIA, file.documentId, () => remove(file)))) continue;
          report.deleted++;
          log('Deleted %s (%s)', file.name, file.url);
        } catch (error) {
          walk.noteFailure(selection.label(file), error);
        }
      }
      await walk.finish();
      return report;
    },
  };
}
