import type { Model } from '../../../../models';
import { PermanentError } from '../../../../index';
import { columnsOf, type Row, statusColumn } from '../../portable';

export const MAX_ROW_CHARACTERS = 10_000_000;

/** One row of a user's file. */
export interface SourceRow {
  /** Where it starts, from 1. */
  line: number;
  /** By the name of the column in an export. */
  values: Row;
  /** Why it cannot be read. */
  fault?: string;
  /** As it stands in the file. */
  cells: string[];
}

/** A user's file, in whichever format. */
export interface Table {
  format: 'csv' | 'jsonl';
  /** Whether a lone point in a number can be taken for a decimal mark. */
  writesPoints: boolean;
  /** Columns whose values are not imported. */
  skipped: string[];
  /** Each call reads the file from its start. Throws a PermanentError if that is broken. */
  rows(): AsyncGenerator<SourceRow>;
  /** The rows in a form that can be corrected and imported again. */
  writeRefused(refused: [SourceRow, reason: string][], isFirst: boolean): Promise<string>;
}

/** What Strapi sets by itself, and what `writeRefused` adds. */
const READ_ONLY = [
  'id',
  'updatedAt',
  'publishedAt',
  'createdBy',
  'updatedBy',
  'locale',
  'localizations',
  '_line',
  '_reason',
];

const plain = (name: string): string => name.toLowerCase().replaceAll(/[^\p{L}\p{N}]/gu, '');

/** Tells which of a model's columns people mean by a name. */
export class ColumnNames {
  readonly all: string[];
  readonly #byPlainName: Map<string, string>;

  constructor(
    readonly model: Model,
    private readonly skipsUnknown: boolean,
  ) {
    this.all = columnsOf(model);
    // So that "Status" means the model's own field, if it has one.
    const own = this.all.filter((name) => name !== statusColumn(model));
    this.#byPlainName = new Map([...this.all, ...own].map((name) => [plain(name), name]));
  }

  find(given: string): string | undefined {
    if (this.all.includes(given)) return given;
    return READ_ONLY.includes(given) ? undefined : this.#byPlainName.get(plain(given));
  }

  /** The column for each name, or undefined for one that is skipped. */
  match(given: string[]): (string | undefined)[] {
    const columns = given.map((name) => this.find(name));
    const isHarmless = (name: string): boolean =>
      !name || READ_ONLY.some((known) => plain(known) === plain(name));
    const unknown = given.filter((name, at) => !columns[at] && !isHarmless(name));
    if (unknown.length > 0 && !this.skipsUnknown) {
      const listed = unknown.slice(0, 10).map((name) => JSON.stringify(name.slice(0, 50)));
      throw new PermanentError(
        `${this.model.info.displayName} has no field to import ${listed.join(', ')} into: rename the column, or choose "Skip unknown columns". The known ones are ${this.all.join(', ')}.`,
      );
    }
    const twice = columns.find((column, at) => column && columns.indexOf(column) < at);
    if (twice) throw new PermanentError(`Two columns stand for ${twice}: remove one.`);
    return columns;
  }
}
