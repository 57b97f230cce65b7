import { hash } from 'node:crypto';
import type { Database } from '../../store/database';
import * as facts from '../../store/facts';
import type { Stored } from './inbox';

/** Longer than any mail server goes on delivering a message again. */
const REMEMBER_MS = 30 * 86_400_000;

const nameOf = (area: 'reply' | 'aside', key: string): facts.Fact =>
  `${area}:${hash('sha256', key, 'base64url')}`;

/** Which messages have been handled: the mail server cannot take part in a transaction. */
export class Marks {
  constructor(private readonly database: Database) {}

  async isPosted(key: string): Promise<boolean> {
    return (await this.database.run((sql) => facts.get(sql, nameOf('reply', key)))) !== undefined;
  }

  /** Joins the caller's transaction, and fails it if another check was first. */
  markPosted(key: string): Promise<void> {
    return this.database.run((sql) => facts.add(sql, nameOf('reply', key), String(Date.now())));
  }

  /** Only once no posted reply is left on the server. */
  forgetOldReplies(): Promise<void> {
    return this.database.run(async (sql) => {
      for (const [name, postedAt] of await facts.list(sql, 'reply')) {
        if (Number(postedAt) < Date.now() - REMEMBER_MS) await facts.forget(sql, name);
      }
    });
  }

  markAside({ uid }: Stored): Promise<void> {
    return this.database.run((sql) => facts.set(sql, nameOf('aside', uid), ''));
  }

  /** Leaves out what was set aside before, and forgets what has left the inbox since. */
  async unhandled(messages: Stored[]): Promise<Stored[]> {
    const marks = await this.database.run((sql) => facts.list(sql, 'aside'));
    const fresh = messages.filter(({ uid }) => !marks.delete(nameOf('aside', uid)));
    for (const name of marks.keys()) await this.database.run((sql) => facts.forget(sql, name));
    return fresh;
  }
}
