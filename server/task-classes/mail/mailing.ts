import { setTimeout as sleep } from 'node:timers/promises';
import type { Core } from '@strapi/strapi';
import { type JobContext, type TaskManager, taskManager } from '../../index';
import type { Cursor, Page } from './audience';
import { NOTIFICATION, type Notification } from './notification';

/** What became of each member of the audience. */
export interface Tally {
  sent: number;
  failed: number;
  /** Deferred by the mail server. Their jobs try again without this one. */
  retrying: number;
  duplicates: number;
  invalid: number;
}

interface Position {
  cursor?: Cursor;
  /** The queued mails that have not been tried yet. */
  underWay: string[];
  tally: Tally;
}

const START: Position = {
  underWay: [],
  tally: { sent: 0, failed: 0, retrying: 0, duplicates: 0, invalid: 0 },
};

/** Single mails, such as a password reset, go ahead of a mailing. */
const PRIORITY = -1;
const SHORTEST_POLL_MS = 20;
const LONGEST_POLL_MS = 1000;

/** Queues the pages of one send, each with its checkpoint, and follows their mails. */
export class Mailing {
  #position: Position;
  /** No worker sends mail, so waiting for one could hold this process for ever. */
  #isUnattended = false;
  #leftInQueue = 0;
  #lastWaitMs = 0;
  readonly #tasks: TaskManager;

  constructor(
    private readonly strapi: Core.Strapi,
    private readonly context: JobContext<unknown>,
    private readonly total: number,
  ) {
    this.#position = structuredClone((context.checkpoint.value as Position | undefined) ?? START);
    this.#tasks = taskManager(strapi);
  }

  get cursor(): Cursor | undefined {
    return this.#position.cursor;
  }

  get result(): Tally & { waiting: number } {
    return { ...this.#position.tally, waiting: this.#leftInQueue };
  }

  async queue(mails: Notification[], { cursor, duplicates, invalid }: Page): Promise<void> {
    const { checkpoint, site, signal } = this.context;
    const { underWay, tally } = this.#position;
    signal.throwIfAborted();
    this.#position = await this.strapi.db.transaction(async () => {
      const jobs = await this.#tasks.enqueueMany(NOTIFICATION, mails, { site, priority: PRIORITY });
      const position = {
        cursor,
        underWay: [...underWay, ...jobs.map(({ id }) => id)],
        tally: {
          ...tally,
          duplicates: tally.duplicates + duplicates,
          invalid: tally.invalid + invalid.length,
        },
      };
      await checkpoint.save(position);
      return position;
    });
  }

  /** Waits until no more than that many mails have yet to be tried. */
  async follow(atMost: number): Promise<void> {
    const startedAt = performance.now();
    // A page takes about as long as the last one, and each look takes time from the delivery.
    let pollMs = Math.min(Math.max(this.#lastWaitMs / 2, SHORTEST_POLL_MS), LONGEST_POLL_MS);
    while (!this.#isUnattended && (await this.#count()) > atMost) {
      await sleep(pollMs, undefined, { signal: this.context.signal });
      pollMs = Math.min(pollMs * 1.5, LONGEST_POLL_MS);
      if (pollMs < LONGEST_POLL_MS) continue;
      const last = await this.#tasks.getJob(this.#position.underWay.at(-1)!);
      this.#isUnattended = last?.waitsFor === 'worker' || last?.waitsFor === 'class';
    }
    this.#lastWaitMs = performance.now() - startedAt;
    if (this.#isUnattended) this.#leftInQueue += this.#position.underWay.splice(0).length;
    // Lets the site answer between pages, where the database's driver would not.
    await new Promise(setImmediate);
  }

  /** Last first, away from the workers. */
  async cancel(): Promise<void> {
    for (const id of this.#position.underWay.toReversed()) await this.#tasks.cancel(id);
  }

  async #count(): Promise<number> {
    const { underWay, tally } = this.#position;
    const states = await this.#tasks.getStates(underWay);
    this.#position.underWay = underWay.filter((_, index) => {
      // A mail that was sent leaves no record.
      const { state, attempts } = states[index] ?? { state: 'succeeded', attempts: 1 };
      if (state === 'running' || (state === 'waiting' && attempts === 0)) return true;
      tally[state === 'waiting' ? 'retrying' : state === 'succeeded' ? 'sent' : 'failed']++;
      return false;
    });
    const left = this.#position.underWay.length;
    const done = Object.values(tally).reduce((sum, count) => sum + count);
    // People may join while the send goes on.
    this.context.progress(done, Math.max(this.total, done + left));
    return left;
  }
}
