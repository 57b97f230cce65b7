import { hash } from 'node:crypto';
import type { Core } from '@strapi/strapi';
import { type JobContext, PermanentError, type TaskClass } from '../index';
import { deliver, MAIL_JOB } from '../mail/deliver';
import { AUTOMATIC, type Mailer } from '../mail/mailer';
import type { Report } from './report';
import type { AlertSettings } from './settings';

export const ALERT = 'core::alert';
/** The alert that the mail queue is stuck must not stand in that queue. */
export const ALERT_QUEUE = 'alerts';

/** A webhook's URL is a secret, so a job holds only its fingerprint. */
export type Channel = { email: string } | { adminUser: number } | { webhook: string };
export type Alert = Channel & { report: Report };

export const fingerprint = (url: string): string => hash('sha256', url, 'base64url');

const WEBHOOK_TIMEOUT_MS = 30_000;

/** One alert on one channel. Its job belongs to no task, and so can raise no alert itself. */
export function alert(
  strapi: Core.Strapi,
  mailer: Mailer,
  settings: AlertSettings | undefined,
): TaskClass<Alert> {
  const webhooks = [settings, ...Object.values(settings?.tasks ?? {})].flatMap(
    (channels) => channels?.webhook ?? [],
  );

  async function addressOf(id: number): Promise<string | undefined> {
    const user = await strapi.db.query('admin::user').findOne({ where: { id, isActive: true } });
    return user?.blocked ? undefined : user?.email;
  }

  return {
    ...MAIL_JOB,
    name: ALERT,
    description: 'Send an alert',
    queue: ALERT_QUEUE,
    available: () => false,
    async run(context) {
      const { params, log } = context;
      if ('webhook' in params) {
        const url = webhooks.find((webhook) => fingerprint(webhook) === params.webhook);
        if (!url) throw new PermanentError('Its webhook is no longer configured.');
        return post(url, context);
      }
      const to = 'email' in params ? params.email : await addressOf(params.adminUser);
      if (!to) return log('Not sent: the account of the editor is gone or inactive.');
      const { subject, text } = params.report;
      const message = { to: [to], subject, text, headers: AUTOMATIC };
      return deliver(context, (attempt) => mailer.send(message, attempt));
    },
  };
}

/** The URL is the configuration's, so it may be private without opening `http.allow` to tasks. */
async function post(url: string, { params, job, signal }: JobContext<Alert>): Promise<void> {
  const { report } = params;
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    // Chat services read <…> in a text as a link or a mention.
    body: JSON.stringify({ id: job.id, ...report, text: report.text.replaceAll('<', '‹') }),
    redirect: 'manual',
    signal: AbortSignal.any([signal, AbortSignal.timeout(WEBHOOK_TIMEOUT_MS)]),
  });
  await response.body?.cancel();
  const { ok, status } = response;
  if (ok) return;
  const Failure = status >= 500 || status === 408 || status === 429 ? Error : PermanentError;
  throw new Failure(`The webhook at ${new URL(url).host} answered ${status}.`);
}
