import type { Core } from '@strapi/strapi';
import { z } from 'zod';
import { InputError, options, type TaskClass, taskManager } from '../index';
import { daysFromNow } from './entries/days-from-now';
import { applyChange, unpublishEntry } from './entries/changes';
import * as shared from './entries/parameters';
import { Selection } from './entries/selection';
import { Walk, WALK_TIMEOUT_MS } from './entries/walk';
import { addressList } from '../mail/addresses';
import { SEND_MAIL } from './mail/email';

const LISTED = 100;

const shape = options({
  contentType: shared.contentType,
  dateField: z.string().trim().meta({ title: 'Date field', input: 'field' }),
  pastDays: shared.days.default(7).meta({ title: 'Passed in the last (days)' }),
  nextDays: shared.days.default(0).meta({ title: 'Will pass in the next (days)' }),
  unpublish: z.boolean().default(false).meta({
    title: 'Unpublish',
    description: 'Only the entries whose date has passed',
  }),
  entries: shared.entries.default('published').meta({ title: 'Entries' }),
  filters: shared.filters,
  to: addressList.optional().meta({ title: 'Mail the report to' }),
});

type Params = z.output<typeof shape>;

interface Report {
  expired: number;
  expiring: number;
  unpublished: number;
  /** The first few. */
  entries: { documentId: string; label: string; date: string; hasExpired: boolean }[];
}

export function expiredDocs(strapi: Core.Strapi, timeZone: string): TaskClass<Params> {
  const select = (params: Params, site: string | null): Selection =>
    Selection.of(strapi, params, site, [params.dateField]);

  /** A date without a time has passed once its day is over. */
  function windowOf({ model }: Selection, { dateField, pastDays, nextDays }: Params) {
    const inDays = (days: number): string =>
      daysFromNow(timeZone, model.attributes[dateField]!, days);
    const now = inDays(0);
    const passed = { $gte: inDays(-pastDays), $lt: now };
    return {
      now,
      passed,
      whole: nextDays ? { $gte: passed.$gte, $lte: inDays(nextDays) } : passed,
    };
  }

  return {
    name: 'core::expireddocs',
    description: 'Report the entries whose date has passed or soon will, and unpublish them',
    params: shape.superRefine(
      shared.refinement((params) => {
        const model = shared.checkChoice(strapi, params);
        shared.checkDateField(model, params);
        if (params.unpublish) shared.checkUnpublishing(model, params, 'unpublish');
        if (params.pastDays > 0 || (params.nextDays > 0 && !params.unpublish)) return;
        throw InputError.at(['pastDays'], 'Must be 1 or more, or nothing is ever found');
      }),
    ),
    timeoutMs: WALK_TIMEOUT_MS,
    suggests: { schedule: { cron: '5 0 * * *' } },

    permissions: ({ contentType, unpublish, to }) => [
      shared.contentPermission('read', contentType),
      ...(unpublish ? [shared.contentPermission('publish', contentType)] : []),
      ...(to ? [SEND_MAIL] : []),
    ],

    preview({ params, site }) {
      const [{ dateField, unpublish }, matching] = [params, select(params, site)];
      const { passed, whole } = windowOf(matching, params);
      return matching.where({ [dateField]: unpublish ? passed : whole }).preview(dateField);
    },

    async run(context) {
      const { params, site } = context;
      const [{ dateField }, matching] = [params, select(params, site)];
      const walk = await Walk.resume(context, () => ({
        ...windowOf(matching, params),
        report: { expired: 0, expiring: 0, unpublished: 0, entries: [] } as Report,
      }));
      const { now, passed, whole, report } = walk.state;
      const expired = matching.where({ [dateField]: passed });

      for await (const entry of walk.over(matching.where({ [dateField]: whole }))) {
        const [{ documentId }, date] = [entry, String(entry[dateField])];
        const hasExpired = date < now;
        if (hasExpired && params.unpublish) {
          report.unpublished += +(await applyChange(strapi, walk, expired, entry, unpublishEntry));
        }
        report[hasExpired ? 'expired' : 'expiring']++;
        if (report.entries.length === LISTED) continue;
        report.entries.push({ documentId, label: matching.label(entry), date, hasExpired });
      }

      const earlier = matching.where({ [dateField]: { $lt: passed.$gte } });
      const stillLive = params.unpublish ? await earlier.count() : 0;
      if (stillLive > 0) {
        context.log.warn(
          `Entries that expired more than ${params.pastDays} days ago and stay published: ${stillLive}. Raise pastDays to take them.`,
        );
      }
      if (params.to && report.entries.length > 0) {
        const mail = { to: params.to, ...writeUp(matching.model.info.displayName, report) };
        await taskManager(strapi).enqueue('core::email', mail, { site });
      }
      await walk.finish();
      return report;
    },
  };
}

function writeUp(typeName: string, report: Report): { subject: string; text: string } {
  const { expired, expiring, unpublished, entries } = report;
  const subject = `${typeName}: ${expired} expired, ${expiring} about to expire`;
  const lines = entries
    .toSorted((a, b) => a.date.localeCompare(b.date))
    .map(
      ({ label, date, hasExpired }) => `- ${label}: ${hasExpired ? 'expired' : 'expires'} ${date}`,
    );
  const unlisted = expired + expiring - entries.length;
  if (unlisted > 0) lines.push(`… and ${unlisted} more`);
  return { subject, text: [`${subject}, ${unpublished} unpublished.`, '', ...lines].join('\n') };
}
