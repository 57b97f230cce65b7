import { once } from 'node:events';
import { type TaskClass, type TaskManager, taskManager, z } from '../../index';
import { deliver, MAIL_JOB } from '../../mail/deliver';
import { AUTOMATIC, type Mailer } from '../../mail/mailer';
import type { ReplyAddresses } from '../../mail/replies/reply-addresses';
import { formatAddress, toOneLine } from '../../mail/addresses';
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
  /** The job of `core::notify` that queued it. */
  sendId: z.string().optional(),
});

export type Notification = z.output<typeof params>;

/** One recipient's mail of a `core::notify`. A record for each would repeat the body that often. */
export function notification(
  mailer: Mailer,
  replyAddresses: ReplyAddresses | undefined,
): TaskClass<Notification> {
  const tasks = taskManager(mailer.strapi);
  const isCancelled = watchForCancels(tasks);
  return {
    ...MAIL_JOB,
    name: NOTIFICATION,
    description: 'Send a notification to one recipient',
    params,
    keep: 'failures',
    available: () => false,
    permissions: () => [SEND_MAIL],
    async run(context) {
      const { job, signal } = context;
      const { to, topic, sendId, ...parts } = context.params;
      // A send that is cancelled while it waits has no handler to take its mails back.
      if (sendId && job.attempt === 1 && (await isCancelled(sendId))) {
        await tasks.cancel(job.id);
        return signal.aborted || once(signal, 'abort');
      }
      // Signed only now, so that nobody reads it off the job and answers in another's name.
      const replyTo = parts.replyTo ?? (topic && replyAddresses?.write(topic, to.address));
      const message = { ...parts, to: [formatAddress(to)], replyTo, headers: AUTOMATIC };
      return deliver(context, (attempt) => mailer.send(message, attempt));
    },
  };
}

/** Asks once a second, and not for each mail. A "yes" is never kept: Retry can undo it. */
function watchForCancels(tasks: TaskManager): (sendId: string) => Promise<boolean> {
  let last: { sendId: string; until: number; answer: Promise<boolean> } | undefined;
  return async (sendId) => {
    if (last?.sendId !== sendId || last.until < performance.now()) {
      const answer = tasks.getStates([sendId]).then(([send]) => send?.state === 'cancelled');
      last = { sendId, until: performance.now() + 1000, answer };
    }
    let isCancelled = true;
    try {
      return (isCancelled = await last.answer);
    } finally {
      if (isCancelled) last = undefined;
    }
  };
}
