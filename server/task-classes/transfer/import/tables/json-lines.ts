import { PermanentError } from '../../../../index';
import { linesOf } from '../../../command/lines';
import type { Row } from '../../portable';
import { type ColumnNames, MAX_ROW_CHARACTERS, type SourceRow, type Table } from './table';

function parseObject(text: string): Row {
  const value: unknown = JSON.parse(text);
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as Row;
  throw new SyntaxError('Expected a JSON object');
}

export function jsonLinesTable(read: () => AsyncIterable<string>, names: ColumnNames): Table {
  function toRow(text: string, line: number): SourceRow {
    try {
      const given = Object.entries(parseObject(text));
      const columns = names.match(given.map(([name]) => name));
      const known = given.flatMap(([, value], at) => (columns[at] ? [[columns[at], value]] : []));
      return { line, cells: [text], values: Object.fromEntries(known) };
    } catch (error) {
      return { line, cells: [text], values: {}, fault: (error as Error).message };
    }
  }

  function annotate([{ line, cells }, reason]: [SourceRow, string]): string {
    const note = { _line: line, _reason: reason };
    try {
      return `${JSON.stringify({ ...note, ...parseObject(cells[0]!), ...note })}\n`;
    } catch {
      return `${JSON.stringify({ ...note, _text: cells[0] })}\n`;
    }
  }

  return {
    format: 'jsonl',
    writesPoints: true,
    skipped: [],
    async *rows() {
      let line = 0;
      for await (const text of linesOf(read(), MAX_ROW_CHARACTERS)) {
        line++;
        if (text.length === MAX_ROW_CHARACTERS) {
          throw new PermanentError(
            `Line ${line} is longer than ${MAX_ROW_CHARACTERS / 1e6} million characters.`,
          );
        }
        if (text.trim()) yield toRow(text, line);
      }
    },
    writeRefused: async (refused) => refused.map(annotate).join(''),
  };
}
