import { setImmediate as nextTurn } from 'node:timers/promises';
import { describeError, type JobContext, PermanentError } from '../../index';
import type { Entry, Selection } from './selection';

/** A walk over a large table may take long, and loses nothing if it is cut short. */
export const WALK_TIMEOUT_MS = 6 * 3_600_000;

interface Place<State> {
  state: State;
  afterId: number;
  done: number;
  total?: number;
  failed: number;
  firstFailure?: string;
}

interface Paging {
  pageSize?: number;
  /** Keeps those entries of a page that are worth a visit. */
  sift?(page: Entry[]): Promise<Entry[]>;
}

/** A job's way through a selection: in pages, by id, from where its last attempt stopped. */
export class Walk<State> {
  private constructor(
    private readonly context: JobContext<unknown>,
    private readonly place: Place<State>,
  ) {}

  /** `begin` gives the JSON that the job keeps from one attempt to the next. */
  static async resume<State>(
    context: JobContext<unknown>,
    begin: () => State | Promise<State>,
  ): Promise<Walk<State>> {
    const saved = context.checkpoint.value as Place<State> | null | undefined;
    return new Walk(context, saved ?? { state: await begin(), afterId: 0, done: 0, failed: 0 });
  }

  get state(): State {
    return this.place.state;
  }

  async *over(selection: Selection, { pageSize = 200, sift }: Paging = {}): AsyncGenerator<Entry> {
    const { place } = this;
    const { checkpoint, progress, signal } = this.context;
    place.total ??= await selection.count();
    progress(place.done, place.total);
    for await (const page of selection.pages(place.afterId, pageSize)) {
      const wanted = new Set(sift ? await sift(page) : page);
      try {
        for (const entry of page) {
          // SQLite answers without ever yielding, and the site has requests to serve.
          await nextTurn();
          signal.throwIfAborted();
          if (wanted.has(entry)) yield entry;
          place.afterId = entry.id;
          progress(++place.done, Math.max(place.done, place.total));
        }
      } finally {
        await checkpoint.save(place);
      }
    }
    progress(place.done, place.done);
  }

  /** One entry that cannot be handled does not hold up those behind it. */
  noteFailure(label: string, error: unknown): void {
    const failure = `${label}: ${describeError(error).message}`;
    this.context.log.error('%s', failure);
    this.place.failed++;
    this.place.firstFailure ??= failure.slice(0, 1000);
  }

  /** Fails the job if any entry failed. */
  async finish(): Promise<void> {
    const { failed, done, firstFailure } = this.place;
    if (failed === 0) return;
    // A retry is for the entries that failed, and those lie behind the checkpoint.
    await this.context.checkpoint.save(null);
    throw new PermanentError(`${failed} of ${done} failed. The first was ${firstFailure}`);
  }
}
