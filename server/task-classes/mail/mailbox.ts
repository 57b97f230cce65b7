import type { Core } from '@strapi/strapi';
import { PermanentError, type TaskClass } from '../../index';
import { openImap } from '../../mail/replies/imap';
import { SILENCE_MS } from '../../mail/replies/inbox';
import { Parser } from '../../mail/replies/parser';
import { openPop3 } from '../../mail/replies/pop3';
import { ReplyReader } from '../../mail/replies/reply-reader';
import { SEND_MAIL } from './email';
import { MailboxCheck, type MailboxSetup } from './mailbox-check';
import { type ReplyTarget, replyTarget } from './reply-entry';

export function mailbox(strapi: Core.Strapi, setup: MailboxSetup): TaskClass<ReplyTarget> {
  const open = setup.settings.protocol === 'imap' ? openImap : openPop3;
  return {
    name: 'core::mailbox',
    description: 'Turn replies to notifications into entries, such as comments',
    params: replyTarget(strapi),
    queue: 'mailbox',
    suggests: { schedule: { every: 5, unit: 'minute' } },
    permissions: ({ contentType: subject, publish }) => [
      SEND_MAIL,
      ...(publish ? ['create', 'publish'] : ['create']).map((action) => ({
        action: `plugin::content-manager.explorer.${action}`,
        subject,
      })),
    ],

    async check() {
      using inbox = await open(setup.settings, AbortSignal.timeout(SILENCE_MS));
      await inbox.logOut();
    },

    async run(context) {
      if (context.site !== null) {
        throw new PermanentError("The mailbox holds every site's replies: make its task Global.");
      }
      using inbox = await open(setup.settings, context.signal);
      await using parser = new Parser();
      const reader = new ReplyReader(strapi, parser, setup.addresses);
      return await new MailboxCheck(strapi, setup, context, inbox, reader).run();
    },
  };
}
