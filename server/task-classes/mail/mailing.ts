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
  /** Queued and not followed, because nothing was sending mail. */
  waiting: number;
}

interface Position {
  cursor?: Cursor;
  /** The queued mails that have not been tried yet. */
  underWay: string[];
  tally: Tally;
}

const START: Position = {
  underWay: [],
  tally: { sent: 0, failed: 0, retrying: 0, duplicates: 0, invalid: 0, waiting: 0 },
};

/** Single mails, such as a password reset, go ahead of a mailing. */
const PRIORITY = -1;
const SHORTEST_POLL_MS = 20;
const LONGEST_POLL_MS = 1000;
/** For this long a worker that is on its way may take to reach the first mail. */
const PATIENCE_MS = 1000;

/** Queues the pages of one send, each with its checkpoint, and follows their mails. */
export class Mailing {
  #position: Position;
  /** No worker sends mail, so waiting for one could hold this process for ever. */
  #isUnattended = false;
  #hasSeenDelivery = false;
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

  get result(): Tally {
    return this.#position.tally;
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
    const { underWay, tally } = this.#position;
    const startedAt = performance.now();
    const waitedMs = (): number => performance.now() - startedAt;
    // A page takes about as long as the last one, and each look takes time from the delivery.
    let pollMs = this.#lastWaitMs * 0.8;
    this.#showProgress();
    while (!this.#isUnattended && underWay.length > atMost) {
      const boundedMs = Math.min(Math.max(pollMs, SHORTEST_POLL_MS), LONGEST_POLL_MS);
      await sleep(boundedMs, undefined, { signal: this.context.signal });
      if (await this.#countTried()) this.#hasSeenDelivery = true;
      else if (waitedMs() > PATIENCE_MS) this.#isUnattended = await this.#waitsInVain();
      pollMs = waitedMs() / 4;
    }
    this.#lastWaitMs = waitedMs();
    if (this.#isUnattended) tally.waiting += underWay.splice(0).length;
    // Lets the site answer between pages, where the database's driver would not.
    await new Promise(setImmediate);
  }

  /** Last first, away from the workers. */
  async cancel(): Promise<void> {
    for (const id of this.#position.underWay.toReversed()) await this.#tasks.cancel(id);
  }

  /** Moves the mails that have been tried into the tally, and tells how many. */
  async #countTried(): Promise<number> {
    const { underWay, tally } = this.#position;
    const states = await this.#tasks.getStates(underWay);
    for (const [index, id] of underWay.splice(0).entries()) {
      // A mail that was sent leaves no record.
      const { state, attempts } = states[index] ?? { state: 'succeeded', attempts: 1 };
      if (state === 'running' || (state === 'waiting' && attempts === 0)) underWay.push(id);
      else tally[state === 'waiting' ? 'retrying' : state === 'succeeded' ? 'sent' : 'failed']++;
    }
    this.#showProgress();
    return states.length - underWay.length;
  }

  #showProgress(): void {
    const { underWay, tally } = this.#position;
    const reached = Object.values(tally).reduce((sum, count) => sum + count);
    // People may join while the send goes on.
    this.context.progress(reached - tally.waiting, Math.max(this.total, reached + underWay.length));
  }

  async #waitsInVain(): Promise<boolean> {
    const { waitsFor } = (await this.#tasks.getJob(this.#position.underWay.at(-1)!)) ?? {};
    // A runner outlasts a pause, but a command or a tick must come to an end.
    if (waitsFor === 'resume') return !(await this.#tasks.runnerStatus()).running;
    if (this.#hasSeenDelivery || (waitsFor !== 'worker' && waitsFor !== 'class')) return false;
    // That speaks of standing workers alone, and not of a run, a tick or a response's check.
    return (await this.#tasks.counts({ taskClass: NOTIFICATION })).running === 0;
  }
}
