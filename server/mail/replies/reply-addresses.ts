import { createHmac, timingSafeEqual } from 'node:crypto';
import { domainToASCII } from 'node:url';

/** The document that a notification, and so a reply to it, is about. */
export interface Topic {
  contentType: string;
  documentId: string;
  locale: string | null;
}

/** In hex, since mail servers may change an address's letter case. */
const SIGNATURE_LENGTH = 20;
const TAG = new RegExp(String.raw`^([\w-]+)\.([\da-f]{${SIGNATURE_LENGTH}})$`, 'i');

/**
 * Writes and reads `replies+<documentId>.<signature>@example.com`. An address has no room for the
 * content type, locale and recipient: the signature covers them, and reading tries what they can be.
 */
export class ReplyAddresses {
  readonly #name: string;
  readonly #domain: string;

  constructor(
    mailbox: string,
    private readonly secret: string,
  ) {
    [this.#name, this.#domain] = mailbox.split('@') as [string, string];
  }

  write(topic: Topic, recipient: string): string {
    return `${this.#name}+${topic.documentId}.${this.#sign(topic, recipient)}@${this.#domain}`;
  }

  /** What the address was written for, if it was written for this sender. */
  read(address: string, sender: string, kinds: Omit<Topic, 'documentId'>[]): Topic | undefined {
    const tag = address.slice(address.indexOf('+') + 1, address.lastIndexOf('@'));
    const [, written, signature] = TAG.exec(tag) ?? [];
    if (!written || !signature) return undefined;
    const given = Buffer.from(signature.toLowerCase());
    return [...new Set([written, written.toLowerCase()])]
      .flatMap((documentId) => kinds.map((kind) => ({ ...kind, documentId })))
      .find((topic) => timingSafeEqual(given, Buffer.from(this.#sign(topic, sender))));
  }

  #sign({ contentType, documentId, locale }: Topic, recipient: string): string {
    const person = recipient.toLowerCase().replace(/[^@]*$/, domainToASCII);
    const signed = JSON.stringify(['reply', contentType, documentId, locale, person]);
    const signature = createHmac('sha256', this.secret).update(signed).digest('hex');
    return signature.slice(0, SIGNATURE_LENGTH);
  }
}
