import { pipeline } from 'node:stream';
import type { Options } from 'csv-parse';
import { PermanentError } from '../../../../index';
import { BYTE_ORDER_MARK, toCsv, unguard } from '../../csv-cells';
import { type ColumnNames, MAX_ROW_CHARACTERS, type SourceRow, type Table } from './table';

const DELIMITERS = [',', ';', '\t', '|'];
/** A title and notes may stand above the header. */
const LINES_ABOVE_HEADER = 30;
const TOTAL = /^((grand |sub-?)?totals?|sum|summe|gesamt|totale|totaal):?$/i;
const LINE_BREAK = /\r\n|[\r\n]/g;

interface Header {
  delimiter: string;
  line: number;
  /** Where the text after it starts. */
  end: number;
  cells: string[];
}

const optionsFor = (delimiter: string): Options => ({
  delimiter,
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  // For a quote within a cell, as in 5" disk.
  relax_quotes: true,
  max_record_size: MAX_ROW_CHARACTERS,
  raw: true,
});

/** The line and delimiter with which most cells name a column. */
async function findHeader(head: string, names: ColumnNames): Promise<Header> {
  const { parse } = await import('csv-parse/sync');
  let best = { known: 0 } as Header & { known: number };
  const lines = head.matchAll(/([^\r\n]*)(?:\r\n|[\r\n]|$)/g).take(LINES_ABOVE_HEADER);
  for (const [at, match] of [...lines].entries()) {
    for (const delimiter of DELIMITERS) {
      const [cells = []] = parse(match[1]!, {
        delimiter,
        relax_quotes: true,
        skip_records_with_error: true,
      });
      const trimmed = cells.map((cell) => cell.trim());
      const known = new Set(trimmed.flatMap((cell) => names.find(cell) ?? [])).size;
      const end = match.index + match[0].length;
      if (known > best.known) best = { known, delimiter, line: at + 1, end, cells: trimmed };
    }
  }
  if (best.known > 0) return best;
  throw new PermanentError(
    `The file has no header that names a field of ${names.model.info.displayName}. Its first line should name some of ${names.all.join(', ')}. JSON Lines must start with its first object.`,
  );
}

export async function csvTable(
  read: () => AsyncIterable<string>,
  head: string,
  names: ColumnNames,
): Promise<Table> {
  const { parse, CsvError } = await import('csv-parse');
  const header = await findHeader(head, names);
  const columns = names.match(header.cells);
  const width = header.cells.findLastIndex(Boolean) + 1;

  async function* body(): AsyncGenerator<string> {
    let toSkip = header.end;
    for await (const text of read()) {
      if (text.length > toSkip) yield text.slice(toSkip);
      toSkip = Math.max(0, toSkip - text.length);
    }
  }

  function toRow(cells: string[], line: number): SourceRow {
    const values = Object.fromEntries(
      columns.flatMap((name, at) => (name ? [[name, cells[at]]] : [])),
    );
    const stray = cells.findIndex((cell, at) => cell && !header.cells[at]);
    if (stray >= 0) {
      const fault = `Cell ${stray + 1} has no header: a cell that holds "${header.delimiter}" needs quotes around it`;
      return { line, cells, values, fault };
    }
    // A name can be "Total" too, but a row of sums has only numbers beside that, and gaps.
    const [label = '', ...sums] = cells.filter(Boolean);
    const hasGaps = sums.length + 1 < width;
    if (TOTAL.test(label) && hasGaps && !/\p{L}/u.test(sums.join())) {
      const fault =
        'Looks like a row of totals: remove it, or fill its empty cells if it is an entry';
      return { line, cells, values, fault };
    }
    if (cells.length >= width) return { line, cells, values };
    return {
      line,
      cells,
      values,
      fault: `Has only ${cells.length} of the header's ${width} cells`,
    };
  }

  return {
    format: 'csv',
    writesPoints: header.delimiter === ',',
    skipped: header.cells.filter((name, at) => name && !columns[at]),

    async *rows() {
      let next = header.line + 1;
      const records = pipeline(body(), parse(optionsFor(header.delimiter)), () => {});
      try {
        for await (const { record, raw } of records as AsyncIterable<{
          record: string[];
          raw: string;
        }>) {
          const line = next;
          next += 1 + (record.join().match(LINE_BREAK)?.length ?? 0);
          const cells = tidy(record, raw, width);
          const isHeader = cells.every((cell, at) => cell === header.cells[at]);
          if (cells.some(Boolean) && !isHeader) yield toRow(cells, line);
        }
      } catch (error) {
        if (!(error instanceof CsvError)) throw error;
        throw new PermanentError(
          `A quote on line ${next} or soon after is not closed, or its row is longer than ${MAX_ROW_CHARACTERS / 1e6} million characters.`,
        );
      }
    },

    async writeRefused(refused, isFirst) {
      // A file of refused rows has these two columns already.
      const from = header.cells[0] === '_line' ? 2 : 0;
      const rows = refused.map(([{ line, cells }, reason]) => [
        String(line),
        reason,
        ...cells.slice(from),
      ]);
      if (isFirst) rows.unshift(['_line', '_reason', ...header.cells.slice(from)]);
      return (isFirst ? BYTE_ORDER_MARK : '') + (await toCsv(rows, header.delimiter));
    },
  };
}

/** Spaces around a cell count only where quotes enclose them. */
function tidy(record: string[], raw: string, width: number): string[] {
  return record.map((cell, at) => {
    const trimmed = cell.trim();
    const isQuoted =
      trimmed !== cell && at < width && raw.includes(`"${cell.replaceAll('"', '""')}"`);
    return unguard(isQuoted ? cell : trimmed);
  });
}
