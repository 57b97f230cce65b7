import type { Core } from '@strapi/strapi';
import { DEFAULT_QUEUE_SETTINGS } from '../engine/worker/queue-settings';
import { runtimeOf } from '../service/runtime';
import { sendInBackground } from './background';
import { Mailer } from './mailer';
import type { MailboxSettings } from './settings';

const mailers = new WeakMap<Core.Strapi, Mailer>();

/** A missing key stops the boot, and not the first mail. */
export function registerMail(strapi: Core.Strapi): void {
  const { mail, mailbox } = runtimeOf(strapi).settings;
  if (mailbox) replySecret(strapi, mailbox);
  if (!mail.background) return;
  encryptionKey(strapi, 'mail.background: Queued mail is encrypted for its password-reset links');
  sendInBackground(strapi);
}

export function mailerOf(strapi: Core.Strapi): Mailer {
  return mailers.getOrInsertComputed(strapi, () => {
    const { mail, queues } = runtimeOf(strapi).settings;
    return new Mailer(strapi, mail, (queues.mail ?? DEFAULT_QUEUE_SETTINGS).concurrency);
  });
}

/** Open SMTP connections would keep the process alive. */
export function closeMail(strapi: Core.Strapi): void {
  mailers.get(strapi)?.close();
}

export function replySecret(strapi: Core.Strapi, mailbox: MailboxSettings): string {
  return mailbox.secret ?? encryptionKey(strapi, 'mailbox: Reply addresses are signed');
}

function encryptionKey(strapi: Core.Strapi, need: string): string {
  const key = strapi.config.get<string | undefined>('admin.secrets.encryptionKey');
  if (key) return key;
  throw new Error(
    `Error regarding task-manager config: ${need}, which takes a key: set admin.secrets.encryptionKey`,
  );
}
