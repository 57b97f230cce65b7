import { type TaskClass, z } from '../../index';
import { deliver, MAIL_JOB } from '../../mail/deliver';
import { AUTOMATIC, type Mailer } from '../../mail/mailer';
import type { ReplyAddresses } from '../../mail/replies/reply-addresses';
import { formatAddress, toOneLine } from './addresses';
import { SEND_MAIL } from './email';

export const NOTIFICATION = 'core::notification';

const line = z.string().transform(toOneLine);

const params = z.strictObject({
  to: z.strictObject({ name: line, address: line }),
  subject: z.string(),
  text: z.string().optional(),
  html: z.string().optional(),
  replyTo: line.optional(),
  topic: z
    .strictObject({
      contentType: z.string(),
      documentId: z.string(),
      locale: z.string().nullable(),
    })
    .optional(),
});

export type Notification = z.output<typeof params>;

/** One recipient's mail of a `core::notify`. A record for each would repeat the body that often. */
export function notification(
  mailer: Mailer,
  replyAddresses: ReplyAddresses | undefined,
): TaskClass<Notification> {
  return {
    ...MAIL_JOB,
    name: NOTIFICATION,
    description: 'Send a notification to one recipient',
    params,
    keep: 'failures',
    available: () => false,
    permissions: () => [SEND_MAIL],
    run(context) {
      const { to, topic, ...parts } = context.params;
      // Signed only now, so that nobody reads it off the job and answers in another's name.
      const replyTo = parts.replyTo ?? (topic && replyAddresses?.write(topic, to.address));
      const message = { ...parts, to: [formatAddress(to)], replyTo, headers: AUTOMATIC };
      return deliver(context, (attempt) => mailer.send(message, attempt));
    },
  };
}
