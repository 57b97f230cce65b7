import { parse } from 'node:path';
import type { Core } from '@strapi/strapi';
import { type JobContext, taskManager, type TaskManager } from '../../../index';
import { linesOf } from '../../command/lines';
import type { Params } from './parameters';
import type { Plan } from './plan';
import type { Source } from './source';
import type { SourceRow } from './tables/table';

const REFUSALS_LOGGED = 100;

/** The job's checkpoint. */
interface Place {
  total: number;
  done: number;
  /** The last lines that were handled, in the first pass and in the second. */
  line: number;
  postponedLine: number;
  counts: Record<Plan['outcome'] | 'refused', number>;
  firstRefusal?: string;
  refusedFile?: string;
  /** Rows that link to a later row, and so are gone through again at the end. */
  postponedFile?: string;
  lastPostponedId?: string;
}

/** What one transaction has done. It counts only if that commits. */
export class Batch {
  rows = 0;
  readonly refused: [SourceRow, reason: string][] = [];
  readonly postponed: SourceRow[] = [];

  constructor(
    readonly place: Place,
    readonly isSecondPass: boolean,
  ) {}

  accept(row: SourceRow, outcome: Plan['outcome'], documentId: string, linksAhead: boolean): void {
    this.#pass(row);
    if (this.isSecondPass) return;
    this.place.counts[outcome]++;
    // A draft follows its published version, which would otherwise overwrite it in the second pass.
    if (!linksAhead && documentId !== this.place.lastPostponedId) return;
    this.place.lastPostponedId = documentId;
    this.postponed.push({ ...row, values: { ...row.values, documentId } });
  }

  refuse(row: SourceRow, given: string): void {
    this.#pass(row);
    const reason = this.isSecondPass ? `Imported without its links to other rows. ${given}` : given;
    this.refused.push([row, reason]);
    this.place.counts.refused++;
    this.place.firstRefusal ??= `Line ${row.line}: ${reason}`;
  }

  #pass({ line }: SourceRow): void {
    this.rows++;
    this.place[this.isSecondPass ? 'postponedLine' : 'line'] = line;
    if (!this.isSecondPass) this.place.done++;
  }
}

/** How far an import has come, and the files in which it notes rows. */
export class Tally {
  place!: Place;
  readonly #tasks: TaskManager;

  constructor(
    strapi: Core.Strapi,
    private readonly context: JobContext<Params>,
    private readonly source: Source,
  ) {
    this.#tasks = taskManager(strapi);
  }

  async begin(): Promise<void> {
    const { checkpoint, progress, signal } = this.context;
    const counts = { created: 0, updated: 0, unchanged: 0, refused: 0 };
    this.place = (checkpoint.value as Place | undefined) ?? {
      total: await this.source.count(signal),
      done: 0,
      line: 0,
      postponedLine: 0,
      counts,
    };
    progress(this.place.done, this.place.total);
  }

  newBatch(isSecondPass: boolean): Batch {
    return new Batch(structuredClone(this.place), isSecondPass);
  }

  /** Within the batch's transaction. */
  async save({ place, refused, postponed }: Batch): Promise<void> {
    const { table, name } = this.source;
    if (refused.length > 0) {
      const text = await table.writeRefused(refused, !place.refusedFile);
      place.refusedFile ??= await this.#createFile(
        `${parse(name).name.slice(0, 200).toWellFormed()}-refused.${table.format}`,
        true,
      );
      await this.#tasks.appendFile(place.refusedFile, text);
    }
    if (postponed.length > 0) {
      place.postponedFile ??= await this.#createFile('postponed.jsonl', false);
      await this.#tasks.appendFile(
        place.postponedFile,
        postponed.map((row) => `${JSON.stringify(row)}\n`).join(''),
      );
    }
    await this.context.checkpoint.save(place);
  }

  /** Once it has committed. */
  adopt({ place, refused }: Batch): void {
    const { log, progress } = this.context;
    const toLog = refused.slice(0, Math.max(0, REFUSALS_LOGGED - this.place.counts.refused));
    for (const [{ line }, reason] of toLog) log.warn('Line %d: %s', line, reason);
    this.place = place;
    progress(place.done, place.total);
  }

  async *postponedRows(): AsyncGenerator<SourceRow> {
    if (!this.place.postponedFile) return;
    const text = (await this.#tasks.readFile(this.place.postponedFile)).setEncoding('utf8');
    for await (const line of linesOf(text, Infinity)) yield JSON.parse(line);
  }

  async #createFile(name: string, isOffered: boolean): Promise<string> {
    const { job, site, params } = this.context;
    const { id } = await this.#tasks.createFile({
      name,
      jobId: job.id,
      contentType: params.contentType,
      site,
    });
    await this.#tasks.updateFile(id, { isOffered });
    return id;
  }
}
