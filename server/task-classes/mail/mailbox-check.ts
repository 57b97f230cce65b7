import type { Core } from '@strapi/strapi';
import { errors } from '@strapi/utils';
import type { JobContext } from '../../index';
import type { Inbox, Stored } from '../../mail/replies/inbox';
import type { Marks } from '../../mail/replies/marks';
import type { ReplyAddresses } from '../../mail/replies/reply-addresses';
import {
  type Reason,
  REASONS,
  type Reply,
  type ReplyReader,
} from '../../mail/replies/reply-reader';
import type { MailboxSettings } from '../../mail/settings';
import { createEntry, type ReplyTarget } from './reply-entry';

/** The payload of `task-manager.mail.reply`. */
export interface ReplyEvent extends Reply {
  /** What the reply has become. */
  entry: { contentType: string; documentId: string };
}

export interface MailboxSetup {
  settings: MailboxSettings;
  addresses: ReplyAddresses;
  marks(): Marks;
}

type Outcome = 'posted' | 'duplicate' | Reason;

/** One pass over the inbox. A message leaves it only after what became of it is committed. */
export class MailboxCheck {
  /** Kept in the checkpoint, so that the counts hold across attempts. */
  #counts: Partial<Record<Outcome, number>>;
  readonly #marks: Marks;

  constructor(
    private readonly strapi: Core.Strapi,
    private readonly setup: MailboxSetup,
    private readonly context: JobContext<ReplyTarget>,
    private readonly inbox: Inbox,
    private readonly reader: ReplyReader,
  ) {
    this.#counts = { posted: 0, ...(context.checkpoint.value as object) };
    this.#marks = setup.marks();
  }

  async run(): Promise<object> {
    const { inbox, context } = this;
    const messages = await this.#marks.unhandled(await inbox.list());
    const troubles: unknown[] = [];
    for (const [index, message] of messages.entries()) {
      context.signal.throwIfAborted();
      if (message.bytes > this.setup.settings.maxBytes) await this.#setAside(message, 'oversized');
      else {
        const source = await inbox.fetch(message);
        // It stays for the next attempt, and holds up no other.
        if (source) await this.#handle(message, source).catch((error) => troubles.push(error));
      }
      context.progress(index + 1, messages.length);
    }
    await inbox.logOut();
    if (troubles.length > 0) throw troubles[0];
    if (this.#counts.posted) await this.#marks.forgetOldReplies();
    return this.#counts;
  }

  async #handle(message: Stored, source: Buffer): Promise<void> {
    const reading = await this.reader.read(source);
    if ('reason' in reading) return this.#setAside(message, reading.reason, reading.from);
    const { reply, key } = reading;
    try {
      if (await this.#marks.isPosted(key)) await this.#commit('duplicate', async () => {});
      else await this.#post(reply, key);
    } catch (error) {
      if (!(error instanceof errors.ApplicationError)) throw error;
      return this.#setAside(message, 'refused', reply.email, `: ${error.message}`);
    }
    await this.inbox.remove(message);
  }

  async #post(reply: Reply, key: string): Promise<void> {
    const { params, log } = this.context;
    const documentId = await this.#commit('posted', async () => {
      await this.#marks.markPosted(key);
      return createEntry(this.strapi, params, reply);
    });
    const event: ReplyEvent = { ...reply, entry: { contentType: params.contentType, documentId } };
    await this.strapi.eventHub
      .emit('task-manager.mail.reply', event)
      .catch((error) => log.error('A listener to task-manager.mail.reply failed:', error));
  }

  async #setAside(message: Stored, reason: Reason, from?: string, detail = ''): Promise<void> {
    const { log } = this.context;
    await this.#commit(reason, () => this.#marks.markAside(message));
    log.warn(`Set aside a message${from ? ` from ${from}` : ''}. ${REASONS[reason]}${detail}`);
    if ((await this.inbox.moveAside?.(message)) === false) {
      log.warn(`It stays in the inbox: the server refused "${this.setup.settings.asideFolder}".`);
    }
  }

  async #commit<Result>(outcome: Outcome, work: () => Promise<Result>): Promise<Result> {
    const counts = { ...this.#counts, [outcome]: (this.#counts[outcome] ?? 0) + 1 };
    const result = await this.strapi.db.transaction(async () => {
      await this.context.checkpoint.save(counts);
      return work();
    });
    this.#counts = counts;
    return result;
  }
}
