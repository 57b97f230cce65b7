import type { Result } from '../measure-row.mts';
import type { Check, Finding } from '../rows/row.mts';
import { median } from '../statistics.mts';
import { absenceOf } from './absence.mts';
import { figure, singleRuns, tableHead, tableLine } from './markdown.mts';

export const checkHead = (title: string): string =>
  tableHead(title, 'Work', 'Figure', 'Median', 'Runs', 'Target', 'Verdict');

export function checkLines(check: Check, results: Result[]): string[] {
  const work = `${check.work} (\`${check.id}\`)`;
  const absence = results.map(absenceOf).find(Boolean);
  if (absence) return [tableLine(work, '', absence, '', '', '')];

  const [ours, other] = results;
  return check.findings.map((finding, position) => {
    const { label, unit, of } = finding;
    const values = ours!.runs.map((figures, run) =>
      typeof of === 'string' ? figures[of]! : of(figures, other?.runs[run] ?? {}),
    );
    const value = median(values);
    return tableLine(
      position === 0 ? work : '',
      label,
      figure(value, unit),
      singleRuns(values),
      ...judge(finding, value),
    );
  });
}

function judge({ unit, atMost, atLeast }: Finding, value: number): [string, string] {
  const verdict = (isMet: boolean): string => (isMet ? 'met' : '**short**');
  if (atMost !== undefined) return [`at most ${figure(atMost, unit)}`, verdict(value <= atMost)];
  if (atLeast !== undefined)
    return [`at least ${figure(atLeast, unit)}`, verdict(value >= atLeast)];
  return ['', ''];
}
