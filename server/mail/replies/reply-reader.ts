import { hash } from 'node:crypto';
import type { Core } from '@strapi/strapi';
import { isLocalized, modelOf } from '../../models';
import { toOneLine } from '../addresses';
import type { Parser } from './parser';
import type { ReplyAddresses, Topic } from './reply-addresses';

export interface Reply {
  topic: Topic;
  /** The recipient of the notification. */
  email: string;
  /** As the sender gives it. */
  name: string;
  subject: string;
  text: string;
}

export const REASONS = {
  bounce: 'It is a bounce',
  autoReply: 'It is an automatic reply',
  wronglySigned: 'It did not go to a reply address that was signed for its sender',
  oversized: 'It is larger than mailbox.maxBytes',
  unreadable: 'It has no text of its own that can be read',
  refused: 'It cannot be saved',
};

export type Reason = keyof typeof REASONS;

/** `key` is the same for a message that was delivered twice. */
export type Reading = { reply: Reply; key: string } | { reason: Reason; from?: string };

/** Tells the replies from all the rest. */
export class ReplyReader {
  #kinds: Promise<Omit<Topic, 'documentId'>[]> | undefined;

  constructor(
    private readonly strapi: Core.Strapi,
    private readonly parser: Parser,
    private readonly addresses: ReplyAddresses,
  ) {}

  async read(source: Buffer): Promise<Reading> {
    const head = await this.parser.read('head', source);
    if (!head) return { reason: 'unreadable' };
    const from = toOneLine(head.from.address);
    if (head.machine) return { reason: head.machine, from };

    const kinds = await (this.#kinds ??= this.#listKinds());
    const topic = head.addressedTo
      .values()
      .map((address) => this.addresses.read(address, from, kinds))
      .find(Boolean);
    if (!topic) return { reason: 'wronglySigned', from };

    const text = await this.parser.read('text', source);
    if (!text) return { reason: 'unreadable', from };
    const [name, subject] = [toOneLine(head.from.name), toOneLine(head.subject)];
    const email = from.toLowerCase();
    const key = JSON.stringify([topic, email, head.messageId ?? hash('sha256', source)]);
    return { reply: { topic, email, name, subject, text }, key };
  }

  async #listKinds(): Promise<Omit<Topic, 'documentId'>[]> {
    const { strapi } = this;
    const locales: { code: string }[] = await strapi.plugin('i18n').service('locales').find();
    return Object.keys(strapi.contentTypes).flatMap((contentType) => {
      const codes = isLocalized(modelOf(strapi, contentType))
        ? locales.map(({ code }) => code)
        : [];
      return [null, ...codes].map((locale) => ({ contentType, locale }));
    });
  }
}
