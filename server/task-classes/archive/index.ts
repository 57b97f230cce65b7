import type { Core } from '@strapi/strapi';
import { daysFromNow } from '../entries/days-from-now';
import { hasDrafts, isLocalized, modelOf } from '../../models';
import type { Filters, TaskClass } from '../../index';
import {
  applyChange,
  type Change,
  deleteEntry,
  setField,
  unpublishEntry,
} from '../entries/changes';
import { contentPermission } from '../entries/parameters';
import { NOTHING, Selection } from '../entries/selection';
import { Walk, WALK_TIMEOUT_MS } from '../entries/walk';
import { type ArchiveParams, archiveParams, choiceOf, valueToSet } from './parameters';

export function archive(strapi: Core.Strapi, timeZone: string): TaskClass<ArchiveParams> {
  /** The entries that match, of any age, and what is to be done to the old ones. */
  function plan(params: ArchiveParams, site: string | null): [Selection, Change] {
    const { action, dateField, field = '' } = params;
    const matching = Selection.of(strapi, choiceOf(params), site, [dateField]).where({
      [dateField]: { $notNull: true },
    });
    if (action !== 'set') return [matching, action === 'delete' ? deleteEntry : unpublishEntry];
    const value = valueToSet(matching.model, params);
    const notYetSet = { $or: [{ [field]: { $ne: value } }, { [field]: { $null: true } }] };
    return [matching.where(notYetSet), setField(field, value)];
  }

  /** Fixed dates and ids, so that the line does not move while entries are taken away. */
  async function tooOld(matching: Selection, params: ArchiveParams): Promise<Filters> {
    const { dateField, olderThanDays, keepNewest } = params;
    const reasons: Filters[] = [];
    if (olderThanDays !== undefined) {
      const limit = daysFromNow(timeZone, matching.model.attributes[dateField]!, -olderThanDays);
      reasons.push({ [dateField]: { $lt: limit } });
    }
    for (const group of keepNewest === undefined ? [] : await localeGroups(matching)) {
      const newestFirst = [`${dateField}:desc`, 'id:desc'];
      const [first] = await matching.where(group).list(newestFirst, 1, keepNewest);
      if (!first) continue;
      reasons.push(
        { ...group, [dateField]: { $lt: first[dateField] } },
        { ...group, [dateField]: first[dateField], id: { $lte: first.id } },
      );
    }
    return reasons.length > 0 ? { $or: reasons } : NOTHING;
  }

  async function localeGroups({ model }: Selection): Promise<Filters[]> {
    if (!isLocalized(model)) return [{}];
    const locales: { code: string }[] = await strapi.plugin('i18n').service('locales').find();
    return locales.map(({ code }) => ({ locale: code }));
  }

  return {
    name: 'core::archive',
    description: 'Unpublish, mark or delete old entries',
    params: archiveParams(strapi),
    timeoutMs: WALK_TIMEOUT_MS,
    suggests: { schedule: { cron: '0 3 * * *' } },

    permissions({ contentType, action }) {
      const setting = hasDrafts(modelOf(strapi, contentType)) ? ['update', 'publish'] : ['update'];
      const needed = { unpublish: ['publish'], delete: ['delete'], set: setting }[action];
      return ['read', ...needed].map((name) => contentPermission(name, contentType));
    },

    async preview({ params, site }) {
      const [matching] = plan(params, site);
      return matching.where(await tooOld(matching, params)).preview(params.dateField);
    },

    async run(context) {
      const { params, site, log } = context;
      const [matching, change] = plan(params, site);
      const walk = await Walk.resume(context, async () => ({
        tooOld: await tooOld(matching, params),
        changed: 0,
      }));
      const selection = matching.where(walk.state.tooOld);
      for await (const entry of walk.over(selection)) {
        if (!(await applyChange(strapi, walk, selection, entry, change))) continue;
        walk.state.changed++;
        log('%s: %s', params.action, selection.label(entry));
      }
      await walk.finish();
      return { changed: walk.state.changed };
    },
  };
}
