import { z } from 'zod';
import * as counts from '../store/counts';
import type { Work } from '../store/database';
import * as records from '../store/records';
import * as reports from '../store/reports';
import { Chore } from './chore';
import { options } from './fields';
import type { Ledger } from './jobs/ledger';
import type { Surroundings } from './surroundings';

export const retentionSchema = options({
  successDays: z.number().positive().default(7),
  maxSuccesses: z.int().min(1).default(200_000),
  failureDays: z.number().positive().default(90),
});

export type Retention = z.output<typeof retentionSchema>;

const DAY_MS = 86_400_000;
const PERIOD_MS = 60_000;
const BATCH = 1000;
const COUNTING_STEP = 5000;
const HOUR_MS = DAY_MS / 24;
/** How long counts stay at each level, for the charts of a day and of a week. */
const COUNTS_KEPT_MS = [
  ['fresh', 0],
  ['minute', DAY_MS + HOUR_MS],
  ['hour', 7 * DAY_MS + HOUR_MS],
] as const;

/** Removes old records and folds old counts, in batches small enough for the site not to notice. */
export class Pruner {
  readonly #chore: Chore;
  /** Up to these row ids, each shelf is empty. */
  readonly #cleared = { failures: 0, others: 0 };
  #last = { at: -Infinity, endings: 0, retention: '' };
  #countedAtRowId = 0;
  #isStopping = false;

  constructor(
    private readonly around: Surroundings,
    private readonly ledger: Ledger,
    private readonly controls: { retention: Retention },
  ) {
    this.#chore = new Chore(around.troubles, 'remove old records');
  }

  /** Prunes in the background each minute, and sooner where jobs end quickly. */
  consider(): void {
    const { successDays, failureDays, maxSuccesses } = this.controls.retention;
    const [at, { endings }] = [performance.now(), this.ledger];
    const periodMs = Math.min(PERIOD_MS, Math.min(successDays, failureDays) * DAY_MS);
    const isBusy = endings - this.#last.endings >= Math.min(maxSuccesses / 10, 20_000);
    const retention = [successDays, failureDays, maxSuccesses].join();
    if (retention !== this.#last.retention) this.#countedAtRowId = 0;
    else if (at - this.#last.at < periodMs && !isBusy) return;
    this.#last = { at, endings, retention };
    this.#chore.request(() => this.#prune());
  }

  async stop(): Promise<void> {
    this.#isStopping = true;
    await this.#chore.finished();
    this.#isStopping = false;
  }

  async #prune(): Promise<void> {
    const now = this.around.clock.now();
    const { successDays, failureDays } = this.controls.retention;
    await this.#clear('others', now - successDays * DAY_MS, await this.#lastRowIdOverLimit());
    await this.#clear('failures', now - failureDays * DAY_MS, 0);
    await this.#untilDone((sql) => reports.removeObsolete(sql, BATCH));
    for (const [level, keptMs] of COUNTS_KEPT_MS) {
      // Whole hours at once, or each would leave a row for every round.
      const before = keptMs === 0 ? now : now - keptMs - (now % HOUR_MS);
      await this.#untilDone((sql) => sql.atomically(() => counts.fold(sql, level, before, BATCH)));
    }
  }

  #clear(shelf: records.Shelf, finishedBefore: number, lastRowIdOverLimit: number): Promise<void> {
    return this.#untilDone(async (sql) => {
      const oldest = await records.oldest(sql, shelf, this.#cleared[shelf], BATCH);
      const doomed = oldest
        .filter(
          ({ rowId, finishedAt }) => finishedAt < finishedBefore || rowId <= lastRowIdOverLimit,
        )
        .map(({ rowId }) => rowId);
      await records.removeRows(sql, doomed);
      const firstKept = oldest.find(({ rowId }, index) => rowId !== doomed[index]);
      this.#cleared[shelf] = firstKept
        ? firstKept.rowId - 1
        : (doomed.at(-1) ?? this.#cleared[shelf]);
      return doomed.length;
    });
  }

  /** Counts back from the newest record, a step at a time; 0 if all are within the limit. */
  async #lastRowIdOverLimit(): Promise<number> {
    const { maxSuccesses } = this.controls.retention;
    const newest = await this.#step(records.newestRowId);
    if (newest === this.#countedAtRowId || newest - this.#cleared.others <= maxSuccesses) return 0;
    let rowId = newest + 1;
    for (let left = maxSuccesses + 1; left > 0 && rowId > 0; left -= COUNTING_STEP) {
      const steps = Math.min(left, COUNTING_STEP);
      rowId = (await this.#step((sql) => records.rowIdBelow(sql, 'others', rowId, steps))) ?? 0;
    }
    if (rowId === 0) this.#countedAtRowId = newest;
    return rowId;
  }

  async #untilDone(batch: Work<number>): Promise<void> {
    while (!this.#isStopping && (await this.#step(batch)) === BATCH);
  }

  async #step<Result>(work: Work<Result>): Promise<Result> {
    await new Promise(setImmediate);
    return this.around.database.run(work);
  }
}
