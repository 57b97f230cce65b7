// Runs in a thread of its own: see parser.ts.
import { parentPort } from 'node:worker_threads';
import { type ParsedMail, simpleParser } from 'mailparser';

export interface Head {
  machine: 'bounce' | 'autoReply' | null;
  from: { name: string; address: string };
  /** Those with a tag after a "+". */
  addressedTo: string[];
  messageId: string | undefined;
  subject: string;
}

const ADDRESS_HEADERS = ['to', 'cc', 'delivered-to', 'x-original-to', 'envelope-to'];
const TAGGED_ADDRESS = /(?<![\w.-])[\w.-]+\+[\w.-]+@[\w.-]+/g;
const MAX_ADDRESSES = 20;

const parse = (source: Buffer | string): Promise<ParsedMail> =>
  simpleParser(source, { skipTextToHtml: true, skipImageLinks: true, keepCidLinks: true });

function machineOf(headers: string, from: string): Head['machine'] {
  const has = (pattern: RegExp): boolean => pattern.test(headers);
  if (has(/^content-type:.*delivery-status/m) || /^(mailer-daemon|postmaster)\b/i.test(from)) {
    return 'bounce';
  }
  const isAutomatic =
    has(/^(auto-submitted:(?! *no\b)|x-autoreply:|x-autorespond:)/m) ||
    has(/^(precedence: *(auto_reply|bulk|junk)|content-type: *multipart\/report)/m);
  if (isAutomatic) return 'autoReply';
  return has(/^return-path: *<>/m) ? 'bounce' : null;
}

const readers = {
  async head(source: Buffer): Promise<Head> {
    const end = source.indexOf('\r\n\r\n');
    const mail = await parse(end < 0 ? source : source.subarray(0, end + 4));
    const unfolded = mail.headerLines.map(({ line }) => line.replaceAll(/\s+/g, ' '));
    const { name = '', address = '' } = mail.from?.value[0] ?? {};
    const addressedTo = mail.headerLines
      .filter(({ key }) => ADDRESS_HEADERS.includes(key))
      .flatMap(({ line }) => line.match(TAGGED_ADDRESS) ?? []);
    return {
      machine: machineOf(unfolded.join('\n').toLowerCase(), address),
      from: { name, address },
      addressedTo: addressedTo.slice(0, MAX_ADDRESSES),
      messageId: mail.messageId,
      subject: mail.subject ?? '',
    };
  },

  /** What the sender wrote, without quoted text and signature. */
  async text(source: Buffer): Promise<string> {
    const { default: ReplyParser } = await import('email-reply-parser');
    let { text, html } = await parse(source);
    // mailparser turns HTML into text only where it is the whole message, not beside an image.
    if (!text?.trim() && html) {
      ({ text } = await parse(`Content-Type: text/html; charset=utf-8\r\n\r\n${html}`));
    }
    return new ReplyParser().parseReply((text ?? '').replaceAll('\0', '')).trim();
  },
};

export type Readers = typeof readers;

parentPort!.on('message', async ({ part, source }: { part: keyof Readers; source: Uint8Array }) => {
  parentPort!.postMessage(await readers[part](Buffer.from(source)).catch(() => undefined));
});
parentPort!.postMessage('ready');
