import type { DatabaseKind } from '../../test/support/databases.mts';
import { type Check, type Finding, onEachDatabase } from './row.mts';

const SEARCH_MS = 50;

/** A class at a usual size and at ten times that, which is `count`. */
function longWork(
  trial: string,
  taskClass: string,
  count: number,
  things: string,
  more: Finding[] = [],
  usual: DatabaseKind[] = ['postgres'],
): Check[] {
  const [few, many] = [count / 10, count].map((size) => size.toLocaleString('en'));
  const findings: Finding[] = [
    { label: `time for ${few}`, unit: ' s', of: 'usualSeconds' },
    { label: `time for ${many}`, unit: ' s', of: 'largeSeconds' },
    { label: `peak memory for ${few}`, unit: ' MB', of: 'usualMegabytes' },
    { label: `peak memory for ${many}`, unit: ' MB', of: 'largeMegabytes' },
    ...more,
  ];
  const work = `${taskClass}, ${few} and ${many} ${things}`;
  return onEachDatabase(
    { id: `maintenance-${trial}`, work, trial: `maintenance/${trial}`, count, findings },
    usual,
  );
}

const speedAgainst = (plain: string, atLeast: number): Finding => ({
  label: `speed against ${plain}`,
  unit: '×',
  of: (ours) => ours.plainSeconds! / ours.largeSeconds!,
  atLeast,
});

const searchFor = (what: string, of: string): Finding => ({
  label: `search for ${what}`,
  unit: ' ms',
  of,
  atMost: SEARCH_MS,
});

export const MAINTENANCE_CHECKS: Check[] = [
  ...longWork('checksum', 'core::checksum', 5000, 'files of 200 kB', [
    speedAgainst('sha256sum', 0.5),
  ]),
  ...longWork('preview', 'core::preview', 100, 'photos of 2 megapixels'),
  ...longWork('search', 'core::indexingdocs', 100_000, 'articles', [
    { label: 'an update that finds no change', unit: ' s', of: 'unchangedSeconds' },
    searchFor('a word in 0.1% of them', 'rareMs'),
    searchFor('a word in 3%', 'middlingMs'),
    searchFor('two words, in 25% and 3%', 'twoWordsMs'),
    searchFor('a word in 98%', 'everywhereMs'),
    searchFor('two words, in 98% and 92%', 'twoEverywhereMs'),
  ]),
  ...longWork('backup', 'core::backup', 50_000, 'articles'),
  ...longWork('export', 'core::export', 100_000, 'articles'),
  ...longWork(
    'import',
    'core::import',
    10_000,
    'rows',
    [speedAgainst('a plain loop', 1)],
    ['postgres', 'sqlite'],
  ),
  ...longWork('large-file', 'core::import', 100_000, 'rows of 2 kB'),
  ...longWork('program', 'core::command', 1_000_000, 'lines of output'),
];
