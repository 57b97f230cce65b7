/** People's text can neither add a line of its own nor steer the terminal. */
export const asOneLine = (text: string): string => text.replaceAll(/\p{Cc}/gu, ' ').trimEnd();

export const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Pads each cell to the width of its column, which one very long cell does not set. */
export function inColumns(rows: string[][]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, index) => {
      widths[index] = Math.max(widths[index] ?? 0, Math.min(cell.length, 40));
    });
  }
  return rows.map((row) => row.map((cell, index) => cell.padEnd(widths[index]!)).join('  '));
}
