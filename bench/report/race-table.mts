import type { Result } from '../measure-row.mts';
import type { Race } from '../rows/row.mts';
import { median } from '../statistics.mts';
import { absenceOf } from './absence.mts';
import { figure, singleRuns, tableHead, tableLine } from './markdown.mts';

export const RACE_HEAD = tableHead(
  'Against the peers',
  'Work',
  'Contestant',
  'Jobs',
  'Median',
  'Runs',
  'Ours to best peer',
  'Target',
  'Verdict',
);

const valuesOf = ({ runs }: Result): number[] => runs.map((run) => run.value!);

/** `earlier` has the results of the rows before, by id: one row's aim is a share of another's. */
export function raceLines(race: Race, results: Result[], earlier: Map<string, Result[]>): string[] {
  return results.map((result, position) => {
    const values = valuesOf(result);
    const absence = absenceOf(result);
    const isOurs = position === 0;
    return tableLine(
      isOurs ? `${race.work} (\`${race.id}\`)` : '',
      result.entry.label,
      result.count.toLocaleString('en-US'),
      absence ?? figure(median(values), race.unit),
      singleRuns(values),
      ...(isOurs && !absence ? judge(race, results, earlier) : ['', '', '']),
    );
  });
}

function judge(
  { unit, must, aim, note }: Race,
  results: Result[],
  earlier: Map<string, Result[]>,
): string[] {
  const [ours, ...peers] = results.map((result) =>
    absenceOf(result) ? NaN : median(valuesOf(result)),
  );
  const ratios = peers.map((peer) => (unit === '/s' ? ours! / peer : peer / ours!));
  // With any peer's figure missing, the best is not known.
  const ratio = ratios.length > 0 ? Math.min(...ratios) : NaN;

  let [aimText, isAimMet] = [`${aim}x`, ratio >= Number(aim)];
  if (typeof aim === 'object') {
    const other = earlier.get(aim.shareOf)?.[0];
    aimText = `${figure(aim.share * 100, '%')} of \`${aim.shareOf}\``;
    isAimMet = other !== undefined && ours! >= aim.share * median(valuesOf(other));
  }
  const target = must === undefined ? 'none' : `${must}x, aim ${aimText}`;
  if (Number.isNaN(ratio)) return ['', target, 'not compared'];

  const ratioText = figure(ratio, unit === '/s' ? 'x' : 'x as quick');
  if (must === undefined) return [ratioText, target, `${ratio >= 1 ? 'ahead' : 'behind'}. ${note}`];
  if (ratio < must) return [ratioText, target, '**short**'];
  return [ratioText, target, isAimMet ? 'met, and the aim' : 'met'];
}
