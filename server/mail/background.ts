import type { Core } from '@strapi/strapi';
import { errors } from '@strapi/utils';
import { type TaskClass, taskManager, z } from '../index';
import { deliver, MAIL_JOB } from './deliver';
import type { Mailer } from './mailer';
import { divertProvider, type ProviderMessage } from './provider';

interface SiteMail {
  /** So that people can tell the jobs apart. */
  to: unknown;
  /** All the rest: even a subject may hold a login code. */
  message: ProviderMessage;
}

const NAME = 'core::sitemail';

/** Where nodemailer and the providers built on it take a file or a URL in place of content. */
const PARTS = ['attachments', 'alternatives', 'icalEvent', 'html', 'text', 'amp', 'raw'];

/** One mail that the site gave to Strapi's e-mail service. A success leaves no record of it. */
export function siteMail(mailer: Mailer): TaskClass<SiteMail> {
  return {
    ...MAIL_JOB,
    name: NAME,
    description: "Send a mail that was given to Strapi's e-mail service",
    params: z.strictObject({
      to: z.unknown().optional(),
      message: z.looseObject({}).meta({ secret: true }),
    }) as z.ZodType<SiteMail>,
    keep: 'failures',
    available: () => false,
    run(context) {
      const { to, message } = context.params;
      const restored = unpack({ to, ...message }) as ProviderMessage;
      return deliver(context, (attempt) => mailer.sendThroughProvider(restored, attempt));
    },
  };
}

export function sendInBackground(strapi: Core.Strapi): void {
  divertProvider(strapi, async (given, sendNow) => {
    let obstacle = 'It names a file or a URL, which may be gone by the time that it is sent';
    if (!PARTS.flatMap((part) => given[part]).some(isReference)) {
      try {
        return await queueMail(strapi, given);
      } catch (error) {
        if (!(error instanceof errors.ValidationError)) throw error;
        obstacle = error.message;
      }
    }
    // What worked without the queue goes on working.
    strapi.log.warn(`[task-manager] A mail cannot be queued, and is sent at once. ${obstacle}`);
    return sendNow(given);
  });
}

function queueMail(strapi: Core.Strapi, given: ProviderMessage): Promise<unknown> {
  const { to, ...message } = pack(given) as ProviderMessage;
  const enqueue = (): Promise<unknown> => taskManager(strapi).enqueue(NAME, { to, message });
  // Lifecycles often send without awaiting, and their transaction then ends under the first try.
  return strapi.db.inTransaction() ? enqueue().catch(enqueue) : enqueue();
}

const isReference = (part: unknown): boolean => Boolean(Object(part).path || Object(part).href);

function pack(value: unknown): unknown {
  if (value instanceof Uint8Array) return { $bytes: value.toBase64() };
  if (value instanceof Date) return { $date: value.toJSON() };
  return mapParts(value, pack);
}

function unpack(value: unknown): unknown {
  const { $bytes, $date } = Object(value);
  if ($bytes !== undefined) return Buffer.from($bytes, 'base64');
  return $date === undefined ? mapParts(value, unpack) : new Date($date);
}

function mapParts(value: unknown, map: (part: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map(map);
  if (!value || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, map(part)]));
}
