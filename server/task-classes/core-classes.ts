import type { Core } from '@strapi/strapi';
import { alert } from '../alerts/alert';
import type { TaskClass } from '../index';
import { mailerOf, replySecret } from '../mail';
import { siteMail } from '../mail/background';
import { Marks } from '../mail/replies/marks';
import { ReplyAddresses } from '../mail/replies/reply-addresses';
import { runtimeOf } from '../service/runtime';
import { archive } from './archive';
import { backup } from './backup';
import { command } from './command';
import { expiredDocs } from './expired-docs';
import { regenerate } from './http/regenerate';
import { http } from './http/request';
import { email } from './mail/email';
import { mailbox } from './mail/mailbox';
import { notification } from './mail/notification';
import { notify } from './mail/notify';
import { checksum } from './media/checksum';
import { previews } from './media/previews';
import { orphans } from './orphans';
import { publishing } from './publishing/classes';
import { indexingDocs } from './search';
import { exportEntries } from './transfer/export';
import { importEntries } from './transfer/import';

export function coreClasses(strapi: Core.Strapi): TaskClass<unknown>[] {
  const { backups, commands, timeZone } = runtimeOf(strapi).settings;
  return [
    publishing(strapi, 'publish'),
    publishing(strapi, 'unpublish'),
    archive(strapi),
    expiredDocs(strapi),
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
