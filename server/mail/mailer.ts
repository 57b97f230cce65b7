import { domainToASCII } from 'node:url';
import type { Core } from '@strapi/strapi';
import type { Attachment, Transporter } from 'nodemailer';
import { parseAddress, toOneLine } from './addresses';
import type { Attempt } from './deliver';
import { inLargePieces } from './gather';
import { type ProviderMessage, sendThroughProvider } from './provider';
import type { MailSettings } from './settings';

export interface Message {
  to: string[];
  cc?: string[];
  bcc?: string[];
  replyTo?: string;
  subject: string;
  text?: string;
  html?: string;
  headers?: Record<string, string>;
  attachments?: Attachment[];
}

/** Tells vacation programs not to answer. */
export const AUTOMATIC = { 'Auto-Submitted': 'auto-generated', 'X-Auto-Response-Suppress': 'All' };

/** One address as a text is the form that every provider takes. */
const plain = (addresses: string[]): string | string[] =>
  addresses.length === 1 ? addresses[0]! : addresses;

/** Hands messages to the configured SMTP server, or else to the site's e-mail provider. */
export class Mailer {
  #pool: Promise<Transporter> | undefined;
  #domain: string | undefined;

  constructor(
    readonly strapi: Core.Strapi,
    private readonly settings: MailSettings,
    private readonly connections: number,
  ) {}

  async send(given: Message, attempt: Attempt): Promise<unknown> {
    const { from, smtp } = this.settings;
    const message = { ...given, ...(from && { from }), subject: toOneLine(given.subject) };
    if (!smtp) return this.sendThroughProvider({ ...message, to: plain(given.to) }, attempt);
    const pool = await (this.#pool ??= this.#openPool());
    const { jobId, remaining, signal } = attempt;
    // Without one, nodemailer works it out of the headers three times.
    const envelope = remaining ?? { from, to: given.to, cc: given.cc, bcc: given.bcc };
    return pool.sendMail({ ...message, messageId: this.messageId(jobId), envelope, signal });
  }

  sendThroughProvider(message: ProviderMessage, { jobId, remaining }: Attempt): Promise<unknown> {
    // Not every provider hands an envelope on. As bcc, the rest stay hidden from each other.
    const readdressed = remaining && {
      to: remaining.to.length === 1 ? remaining.to[0] : undefined,
      cc: undefined,
      bcc: remaining.to.length === 1 ? undefined : remaining.to,
      envelope: undefined,
    };
    const messageId = this.messageId(jobId);
    return sendThroughProvider(this.strapi, { messageId, ...message, ...readdressed });
  }

  messageId(jobId: string): string {
    if (!this.#domain) {
      const { defaultFrom } = this.strapi.config.get<{ defaultFrom?: string }>(
        'plugin::email.settings',
        {},
      );
      const sender = parseAddress(this.settings.from ?? String(defaultFrom))?.address ?? '';
      this.#domain = domainToASCII(sender.split('@').at(-1)!) || 'localhost';
    }
    return `<${jobId}@${this.#domain}>`;
  }

  /** Logs in to the SMTP server, and sends nothing. Providers have no such call. */
  async verify(): Promise<void> {
    if (this.settings.smtp) await (await (this.#pool ??= this.#openPool())).verify();
  }

  close(): void {
    void this.#pool?.then((pool) => pool.close()).catch(() => {});
    this.#pool = undefined;
  }

  async #openPool(): Promise<Transporter> {
    const { createTransport } = await import('nodemailer');
    const pool = createTransport({
      maxConnections: this.connections,
      ...this.settings.smtp,
      pool: true,
      disableFileAccess: true,
      disableUrlAccess: true,
    });
    pool.use('stream', ({ message }, done) => {
      message.processFunc(inLargePieces);
      done();
    });
    return pool;
  }
}
