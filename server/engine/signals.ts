import type { Database } from '../store/database';
import type { Session } from '../store/session';
import { detach } from './detach';

/** What changed: waiting jobs or paused queues; a task; a claim, by a request to cancel. */
export type Topic = 'jobs' | 'tasks' | 'claims';

const NOTICE_GAP_MS = 4;

/**
 * Tells this process, and where the database can the others too, that there is something to look
 * at. A signal only saves waiting for the next check, so a lost one does no harm.
 */
export class Signals {
  readonly #sender = crypto.randomUUID();
  readonly #listeners = new Set<(topic: Topic) => void>();
  readonly #unsent = new Set<Topic>();
  #sending: Promise<void> | undefined;

  constructor(private readonly database: Database) {}

  /** Gives the function that ends the subscription. */
  listen(listener: (topic: Topic) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  afterCommit(sql: Session, topic: Topic): void {
    sql.afterCommit(() => detach(() => this.#send(topic)));
  }

  receive(notice: string): void {
    const [sender, ...topics] = notice.split(' ');
    if (sender !== this.#sender) for (const topic of topics) this.#tell(topic as Topic);
  }

  async flush(): Promise<void> {
    await this.#sending;
  }

  #tell(topic: Topic): void {
    for (const listener of this.#listeners) listener(topic);
  }

  #send(topic: Topic): void {
    this.#tell(topic);
    if (!this.database.dialect.notices) return;
    this.#unsent.add(topic);
    this.#sending ??= this.#notifyOthers();
  }

  /** Apart from the write itself: a NOTIFY would make the site's commits queue behind it. */
  async #notifyOthers(): Promise<void> {
    // The save that caused this goes first.
    await new Promise(setImmediate);
    while (this.#unsent.size > 0) {
      const notice = [this.#sender, ...this.#unsent].join(' ');
      this.#unsent.clear();
      await this.database.run((sql) => sql.dialect.notices!.send(sql, notice)).catch(() => {});
      await new Promise((resolve) => setTimeout(resolve, NOTICE_GAP_MS));
    }
    this.#sending = undefined;
  }
}
