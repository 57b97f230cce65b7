const numbers = new Intl.NumberFormat('en-US', {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 2,
  roundingPriority: 'lessPrecision',
  signDisplay: 'negative',
});

export const figure = (value: number, unit = ''): string => numbers.format(value) + unit;

export const singleRuns = (values: number[]): string =>
  values.map((value) => figure(value)).join(' · ');

export const tableLine = (...cells: string[]): string => `| ${cells.join(' | ')} |`;

export const tableHead = (title: string, ...columns: string[]): string =>
  [`\n## ${title}\n`, tableLine(...columns), tableLine(...columns.map(() => '---'))].join('\n');
