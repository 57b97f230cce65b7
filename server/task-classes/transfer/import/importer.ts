import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Core } from '@strapi/strapi';
import type { Knex } from 'knex';
import type { JobContext } from '../../../index';
import { EntryWriter } from './entry-writer';
import type { Params } from './parameters';
import type { Plan } from './plan';
import { reasonFor } from './refusal';
import type { Planner, Source } from './source';
import type { SourceRow } from './tables/table';
import { type Batch, Tally } from './tally';

const PAGE = { rows: 500, characters: 2_000_000 };
/** A commit for each row would take most of the time, and a long transaction holds up editors. */
const BATCH = { rows: 50, ms: 60 };

/** Strapi has queued the events of a row that then failed, and only a full rollback drops those. */
class Undo extends Error {
  constructor(
    readonly row: SourceRow,
    reason: string,
  ) {
    super(reason);
  }
}

async function* pagesOf(
  rows: AsyncIterable<SourceRow>,
  afterLine: number,
): AsyncGenerator<SourceRow[]> {
  let [page, characters]: [SourceRow[], number] = [[], 0];
  for await (const row of rows) {
    if (row.line <= afterLine) continue;
    page.push(row);
    for (const cell of row.cells) characters += cell.length;
    if (page.length < PAGE.rows && characters < PAGE.characters) continue;
    yield page;
    [page, characters] = [[], 0];
  }
  if (page.length > 0) yield page;
}

/** Writes rows in batches. Each commits with the job's checkpoint, so none is written twice. */
export class Importer {
  readonly tally: Tally;
  readonly #writer: EntryWriter;
  #batchRows = BATCH.rows;

  constructor(
    private readonly strapi: Core.Strapi,
    private readonly context: JobContext<Params>,
    private readonly source: Source,
  ) {
    this.tally = new Tally(strapi, context, source);
    this.#writer = new EntryWriter(strapi, source.model);
  }

  async run(): Promise<void> {
    const { tally, source, context } = this;
    await tally.begin();
    for await (const page of pagesOf(source.table.rows(), tally.place.line)) {
      await this.#writePage(page, await source.plannerFor(page, context.params.matchBy), false);
    }
    for await (const page of pagesOf(tally.postponedRows(), tally.place.postponedLine)) {
      await this.#writePage(page, await source.plannerFor(page), true);
    }
  }

  async #writePage(page: SourceRow[], planner: Planner, isSecondPass: boolean): Promise<void> {
    while (page.length > 0) {
      await nextTurn();
      this.context.signal.throwIfAborted();
      const batch = this.tally.newBatch(isSecondPass);
      try {
        await this.strapi.db.transaction(async ({ trx }) => {
          const endAt = performance.now() + BATCH.ms;
          for (const row of page.slice(0, this.#batchRows)) {
            const before = batch.rows;
            await this.#writeRow(row, planner, batch, trx);
            if (batch.rows === before || performance.now() > endAt) break;
          }
          await this.tally.save(batch);
        });
      } catch (error) {
        if (!(error instanceof Undo)) throw error;
        error.row.fault = error.message;
        planner.forgetAll();
        // Where one row fails more may, and those before it in its batch are written again.
        this.#batchRows = 1;
        continue;
      }
      this.tally.adopt(batch);
      page.splice(0, batch.rows);
      this.#batchRows = Math.min(BATCH.rows, this.#batchRows + 1);
    }
  }

  /** Leaves a row that is likely to undo its batch to begin the next one. */
  async #writeRow(
    row: SourceRow,
    planner: Planner,
    batch: Batch,
    trx: Knex.Transaction,
  ): Promise<void> {
    if (row.fault) return batch.refuse(row, row.fault);
    await trx.raw('savepoint task_manager_row');
    let isSaved = false;
    try {
      const plan = await planner.plan(row);
      if (plan.publish && batch.rows > 0 && !(await this.#seemsValid(plan))) return;
      const ahead = batch.isSecondPass ? [] : await this.#writer.linksAhead(plan.data);
      for (const name of ahead) delete plan.data[name];
      const documentId = await this.#writer.save(plan);
      isSaved = true;
      if (plan.publish) await this.#writer.publish(documentId, plan);
      batch.accept(row, plan.outcome, documentId, ahead.length > 0);
    } catch (error) {
      // This fails if the trouble is the database's and not the row's, and the job is then retried.
      await trx.raw('rollback to savepoint task_manager_row').catch(() => Promise.reject(error));
      if (isSaved) throw new Undo(row, reasonFor(error));
      batch.refuse(row, reasonFor(error));
    }
  }

  /** No verdict: the site's middlewares may yet correct the row. */
  #seemsValid(plan: Plan): Promise<boolean> {
    return this.#writer.validate(plan).then(
      () => true,
      () => false,
    );
  }
}
