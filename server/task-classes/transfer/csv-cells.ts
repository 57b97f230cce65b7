// A spreadsheet takes a cell for a formula by its first sign, and for text if an apostrophe goes
// first. Where lists are written with semicolons, it also starts a cell after each of those.
const FORMULA_START = String.raw`'*\s{0,100}[=+\-@＝＋－＠]|'*[\t\r]`.replaceAll('*', '{0,100}');
const UNGUARDED = new RegExp(`(^|;)(?=${FORMULA_START})`, 'g');
const GUARDED = new RegExp(`(^|;)'(?=${FORMULA_START})`, 'g');
const NEGATIVE_NUMBER = /^-\d+([.,]\d+)?(e[+-]\d+)?$/;

/** Without it, Excel reads UTF-8 as something else. */
export const BYTE_ORDER_MARK = '\uFEFF';

export const unguard = (cell: string): string => cell.replaceAll(GUARDED, '$1');

const guard = (cell: string): string =>
  NEGATIVE_NUMBER.test(cell) ? cell : cell.replaceAll(UNGUARDED, "$1'");

/** Rows in which no cell can act as a formula. `unguard` gives each cell back as it was. */
export async function toCsv(rows: string[][], delimiter = ','): Promise<string> {
  const { stringify } = await import('csv-stringify/sync');
  return stringify(
    rows.map((cells) => cells.map(guard)),
    { delimiter, record_delimiter: 'windows', quoted_match: /^\s|\s$|[\r\n;\t]/ },
  );
}
