import type { Core } from '@strapi/strapi';
import { DEFAULT_QUEUE_SETTINGS } from '../engine/worker/queue-settings';
import { runtimeOf } from '../service/runtime';
import { email } from '../task-classes/mail/email';
import { notification } from '../task-classes/mail/notification';
import { notify } from '../task-classes/mail/notify';
import { taskManager } from '../task-manager';
import { sendInBackground, siteMail } from './background';
import { Mailer } from './mailer';
import { ReplyAddresses } from './replies/reply-addresses';

const mailers = new WeakMap<Core.Strapi, Mailer>();

export function registerMail(strapi: Core.Strapi): void {
  const [{ mail, mailbox, queues }, tasks] = [runtimeOf(strapi).settings, taskManager(strapi)];
  const mailer = new Mailer(strapi, mail, (queues.mail ?? DEFAULT_QUEUE_SETTINGS).concurrency);
  mailers.set(strapi, mailer);
  const replyAddresses =
    mailbox &&
    new ReplyAddresses(
      mailbox.address,
      mailbox.secret ?? encryptionKey(strapi, 'mailbox: Reply addresses are signed'),
    );

  tasks.define(email(strapi, mailer));
  tasks.define(notify(strapi));
  tasks.define(notification(mailer, replyAddresses));
  // Also without `background`, for what was queued before it was turned off.
  tasks.define(siteMail(mailer));
  if (mail.background) {
    encryptionKey(strapi, 'mail.background: Queued mail can hold password-reset links');
    sendInBackground(strapi);
  }
}

/** Open SMTP connections would keep the process alive. */
export function closeMail(strapi: Core.Strapi): void {
  mailers.get(strapi)?.close();
}

function encryptionKey(strapi: Core.Strapi, need: string): string {
  const key = strapi.config.get<string | undefined>('admin.secrets.encryptionKey');
  if (key) return key;
  throw new Error(
    `Error regarding task-manager config: ${need}, which takes a key: set admin.secrets.encryptionKey`,
  );
}
