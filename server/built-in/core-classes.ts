import type { Core } from '@strapi/strapi';
import { alert } from '../alerts/alert';
import type { TaskClass } from '../index';
import { mailerOf, replySecret } from '../mail';
import { siteMail } from '../mail/background';
import { Marks } from '../mail/replies/marks';
import { ReplyAddresses } from '../mail/replies/reply-addresses';
import { runtimeOf } from '../service/runtime';
import { archive } from '../task-classes/archive';
import { backup } from '../task-classes/backup';
import { command } from '../task-classes/command';
import { expiredDocs } from '../task-classes/expired-docs';
import { regenerate } from '../task-classes/http/regenerate';
import { http } from '../task-classes/http/request';
import { email } from '../task-classes/mail/email';
import { mailbox } from '../task-classes/mail/mailbox';
import { notification } from '../task-classes/mail/notification';
import { notify } from '../task-classes/mail/notify';
import { checksum } from '../task-classes/media/checksum';
import { previews } from '../task-classes/media/previews';
import { orphans } from '../task-classes/orphans';
import { publishing } from '../task-classes/publishing/classes';
import { indexingDocs } from '../task-classes/indexing-docs';
import { exportEntries } from '../task-classes/transfer/export';
import { importEntries } from '../task-classes/transfer/import';

export function coreClasses(strapi: Core.Strapi): TaskClass<unknown>[] {
  const { backups, commands, timeZone } = runtimeOf(strapi).settings;
  return [
    publishing(strapi, 'publish'),
    publishing(strapi, 'unpublish'),
    archive(strapi, timeZone),
    expiredDocs(strapi, timeZone),
    orphans(strapi),
    regenerate(strapi),
    http(strapi),
    ...mailClasses(strapi),
    checksum(strapi),
    previews(strapi),
    indexingDocs(strapi),
    backup(strapi, backups.folder),
    exportEntries(strapi),
    importEntries(strapi, timeZone),
    command(strapi, commands),
  ];
}

function mailClasses(strapi: Core.Strapi): TaskClass<unknown>[] {
  const [runtime, mailer] = [runtimeOf(strapi), mailerOf(strapi)];
  const { mailbox: settings, alerts } = runtime.settings;
  const addresses = settings && new ReplyAddresses(settings.address, replySecret(strapi, settings));
  const marks = (): Marks => new Marks(runtime.engine.around.database);
  return [
    email(strapi, mailer),
    notify(strapi),
    notification(mailer, addresses),
    alert(strapi, mailer, alerts),
    // Also without `mail.background`, for what was queued before that was turned off.
    siteMail(mailer),
    ...(settings ? [mailbox(strapi, { settings, addresses: addresses!, marks })] : []),
  ];
}
