import type { Core } from '@strapi/strapi';
import { errors } from '@strapi/utils';
import {
  entryOfEvent,
  type JobContext,
  parseFilters,
  PermanentError,
  type Permission,
  siteFilters,
  type TaskClass,
} from '../../index';
import { type Audience, listAudience, type Page, pagesOf, roleAudience } from './audience';
import { collectionAudience } from './collection-audience';
import { SEND_MAIL } from './email';
import { Mailing } from './mailing';
import type { Notification } from './notification';
import { notifyParams, type NotifyParams } from './notify-params';

type Compose = (recipient: Page['recipients'][number]) => Notification;

/** A page is the most that is in memory, and two are the most that wait in the queue. */
const PAGE_MAILS = 500;
const PAGE_BYTES = 2_000_000;
const LONGEST_SEND_MS = 24 * 86_400_000;
const PREVIEW_ITEMS = 20;
const SNAPSHOT_FIELD_BYTES = 10_000;

export function notify(strapi: Core.Strapi): TaskClass<NotifyParams> {
  return {
    name: 'core::notify',
    description: 'Mail each recipient about the document that triggered the task',
    params: notifyParams(strapi),
    // It waits for its mails, so it must take neither their slots nor those of other work.
    queue: 'notify',
    timeoutMs: LONGEST_SEND_MS,
    maxAttempts: 10,
    interruptible: true,
    permissions({ role, contentType }) {
      const needed: Permission[] = [SEND_MAIL];
      if (role) needed.push({ action: 'admin::users.read' });
      if (contentType) {
        needed.push({ action: 'plugin::content-manager.explorer.read', subject: contentType });
      }
      return needed;
    },

    async preview({ params, site }) {
      const audience = await audienceOf(strapi, params, site);
      const members = await audience.read({}, PREVIEW_ITEMS);
      const items = members.map(({ address }) => ({ label: String(address ?? '') }));
      return { items, total: audience.total };
    },

    async onTrigger({ event }) {
      if (event.name !== 'delete') return undefined;
      const fields = Object.entries((await entryOfEvent(strapi, event)) ?? {});
      const short = fields.filter(([, value]) => sizeOf(value) < SNAPSHOT_FIELD_BYTES);
      return { snapshot: JSON.parse(JSON.stringify(Object.fromEntries(short))) };
    },

    async run(context) {
      const compose = await composer(strapi, context);
      const audience = await audienceOf(strapi, context.params, context.site);
      const mailing = new Mailing(strapi, context, audience.total);
      try {
        await send(mailing, audience, compose, context);
      } catch (error) {
        // After a shutdown the send goes on, so only a cancel takes its mails back.
        if (context.signal.reason?.cause === 'cancel') await mailing.cancel();
        if (!(error instanceof errors.ValidationError)) throw error;
        throw new PermanentError(`A mail cannot be queued. ${error.message}`);
      }
      const { sent, failed, retrying, waiting } = mailing.result;
      if (failed > 0 && sent + retrying + waiting === 0) {
        throw new PermanentError('No mail was accepted: the jobs of core::notification say why.');
      }
      return mailing.result;
    },
  };
}

const sizeOf = (value: unknown): number => JSON.stringify(value ?? null).length;

async function send(
  mailing: Mailing,
  audience: Audience,
  compose: Compose,
  { log }: JobContext<unknown>,
): Promise<void> {
  const sample = compose({ to: { name: '', address: '' }, fields: {} });
  const pageSize = Math.min(PAGE_MAILS, Math.ceil(PAGE_BYTES / sizeOf(sample)));
  for await (const page of pagesOf(audience, mailing.cursor, pageSize)) {
    await mailing.queue(page.recipients.map(compose), page);
    for (const { cursor } of page.invalid) log.warn(`Entry ${cursor[0]} has no valid address.`);
    await mailing.follow(pageSize);
  }
  await mailing.follow(0);
}

async function audienceOf(
  strapi: Core.Strapi,
  { to, role, contentType, field, filters }: NotifyParams,
  site: string | null,
): Promise<Audience> {
  if (!contentType) return to ? listAudience(to) : roleAudience(strapi, role!);
  return collectionAudience(strapi, contentType, field, [
    parseFilters(strapi, contentType, filters),
    siteFilters(strapi, contentType, site),
  ]);
}

async function composer(
  strapi: Core.Strapi,
  { params, event, site, job }: JobContext<NotifyParams>,
): Promise<Compose> {
  const { subject, text, html, replyTo } = params;
  const isDelete = event?.name === 'delete';
  const entry = event && (isDelete ? event.snapshot : await entryOfEvent(strapi, event));
  if (event && !isDelete && !entry) {
    throw new PermanentError('The document was taken back before everyone had been told of it.');
  }
  if (!entry && [subject, text, html].some((template) => template?.usesEntry)) {
    throw new PermanentError('The mail uses {{entry}}, and this run has no document to fill it.');
  }
  const sendId = job.id;
  const topic =
    event && !isDelete
      ? { contentType: event.contentType, documentId: event.documentId, locale: event.locale }
      : undefined;

  return ({ to, fields }) => {
    const view = { entry, event, site, recipient: { ...fields, email: to.address } };
    return {
      to,
      subject: subject.render(view),
      text: text?.render(view),
      html: html?.render(view),
      replyTo,
      topic,
      sendId,
    };
  };
}
