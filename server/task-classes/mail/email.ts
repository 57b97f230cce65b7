import type { Core } from '@strapi/strapi';
import { type Permission, type TaskClass, z } from '../../index';
import { deliver, MAIL_JOB } from '../../mail/deliver';
import type { Mailer } from '../../mail/mailer';
import { addressList, oneAddress } from '../../mail/addresses';
import { attachmentSchema, readAttachments } from './attachments';

/** The permission with which Strapi's own settings page mails any address. */
export const SEND_MAIL: Permission = { action: 'plugin::email.settings.read' };

const READ_MEDIA: Permission[] = [
  { action: 'plugin::upload.read' },
  { action: 'plugin::upload.assets.download' },
];

const emailParams = z.strictObject({
  to: addressList.meta({ title: 'To', description: 'With commas between the addresses' }),
  subject: z.string().meta({ title: 'Subject' }),
  text: z.string().optional().meta({ title: 'Text', input: 'multiline' }),
  html: z.string().optional().meta({ title: 'HTML', input: 'multiline' }),
  cc: addressList.optional().meta({ title: 'Cc' }),
  bcc: addressList.optional().meta({ title: 'Bcc' }),
  replyTo: oneAddress.optional().meta({ title: 'Reply to' }),
  attachments: z.array(attachmentSchema).max(100).optional().meta({
    title: 'Attachments',
    description: 'Such as [{ "file": 12 }], with the id of a file in the media library',
  }),
});

export function email(
  strapi: Core.Strapi,
  mailer: Mailer,
): TaskClass<z.output<typeof emailParams>> {
  return {
    ...MAIL_JOB,
    name: 'core::email',
    description: 'Send one mail',
    params: emailParams,
    check: () => mailer.verify(),
    permissions: ({ attachments }) =>
      attachments?.some(({ file }) => file !== undefined)
        ? [SEND_MAIL, ...READ_MEDIA]
        : [SEND_MAIL],

    async run(context) {
      const { params, signal, job } = context;
      const attachments =
        params.attachments && (await readAttachments(strapi, params.attachments, signal));
      await deliver(context, (attempt) => mailer.send({ ...params, attachments }, attempt));
      return { messageId: mailer.messageId(job.id) };
    },
  };
}
