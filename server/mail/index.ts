import type { Core } from '@strapi/strapi';
import { alert } from '../alerts/alert';
import { DEFAULT_QUEUE_SETTINGS } from '../engine/worker/queue-settings';
import { runtimeOf } from '../service/runtime';
import { email } from '../task-classes/mail/email';
import { mailbox } from '../task-classes/mail/mailbox';
import { notification } from '../task-classes/mail/notification';
import { notify } from '../task-classes/mail/notify';
import { taskManager } from '../task-manager';
import { sendInBackground, siteMail } from './background';
import { Mailer } from './mailer';
import { Marks } from './replies/marks';
import { ReplyAddresses } from './replies/reply-addresses';
import type { MailboxSettings } from './settings';

const mailers = new WeakMap<Core.Strapi, Mailer>();

export function registerMail(strapi: Core.Strapi): void {
  const [{ settings }, tasks] = [runtimeOf(strapi), taskManager(strapi)];
  const { concurrency } = settings.queues.mail ?? DEFAULT_QUEUE_SETTINGS;
  const mailer = new Mailer(strapi, settings.mail, concurrency);
  mailers.set(strapi, mailer);

  tasks.define(email(strapi, mailer));
  tasks.define(notify(strapi));
  tasks.define(notification(mailer, settings.mailbox && registerMailbox(strapi, settings.mailbox)));
  tasks.define(alert(strapi, mailer, settings.alerts));
  // Also without `background`, for what was queued before it was turned off.
  tasks.define(siteMail(mailer));
  if (settings.mail.background) {
    encryptionKey(strapi, 'mail.background: Queued mail is encrypted for its password-reset links');
    sendInBackground(strapi);
  }
}

/** Open SMTP connections would keep the process alive. */
export function closeMail(strapi: Core.Strapi): void {
  mailers.get(strapi)?.close();
}

function registerMailbox(strapi: Core.Strapi, settings: MailboxSettings): ReplyAddresses {
  const secret = settings.secret ?? encryptionKey(strapi, 'mailbox: Reply addresses are signed');
  const addresses = new ReplyAddresses(settings.address, secret);
  const marks = (): Marks => new Marks(runtimeOf(strapi).engine.around.database);
  taskManager(strapi).define(mailbox(strapi, { settings, addresses, marks }));
  return addresses;
}

function encryptionKey(strapi: Core.Strapi, need: string): string {
  const key = strapi.config.get<string | undefined>('admin.secrets.encryptionKey');
  if (key) return key;
  throw new Error(
    `Error regarding task-manager config: ${need}, which takes a key: set admin.secrets.encryptionKey`,
  );
}
