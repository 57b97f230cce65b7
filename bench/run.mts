// `npm run bench`. A row names its entries; each entry runs a trial in a process of its own.
import { compileSite } from '../test/support/site.mts';
import { Supply } from './databases/supply.mts';
import { installPeers } from './install-peers.mts';
import { measureRow, type Plan, type Result } from './measure-row.mts';
import { readOptions, refuse } from './options.mts';
import { checkHead, checkLines } from './report/check-table.mts';
import { describeConditions } from './report/conditions.mts';
import { RACE_HEAD, raceLines } from './report/race-table.mts';
import { BACKLOG_CHECKS } from './rows/backlog.mts';
import { PUNCTUALITY_CHECKS } from './rows/punctuality.mts';
import { RUNNING_CHECKS } from './rows/running.mts';
import { PANEL_CHECKS } from './rows/panel.mts';
import { CONTENT_CHECKS } from './rows/content.mts';
import { MAIL_CHECKS } from './rows/mail.mts';
import { MAINTENANCE_CHECKS } from './rows/maintenance.mts';
import { RACES } from './rows/races.mts';
import type { Row } from './rows/row.mts';
import { SHAPE_CHECKS } from './rows/shapes.mts';
import { SITE_CHECKS } from './rows/site.mts';

const TABLES: [head: string, rows: Row[]][] = [
  [RACE_HEAD, RACES],
  [checkHead('The site stays quick, and idle is cheap'), SITE_CHECKS],
  [checkHead('Punctual'), PUNCTUALITY_CHECKS],
  [checkHead('Cost does not grow with the backlog'), BACKLOG_CHECKS],
  [checkHead('Real shapes'), SHAPE_CHECKS],
  [checkHead('Ways to run'), RUNNING_CHECKS],
  [checkHead('The admin panel'), PANEL_CHECKS],
  [checkHead('Content'), CONTENT_CHECKS],
  [checkHead('Mail'), MAIL_CHECKS],
  [checkHead('Maintenance and long work'), MAINTENANCE_CHECKS],
];

const { only, list, ...options } = readOptions();
const isChosen = (row: Row): boolean => (only ? only.test(row.id) : list || !row.isOnRequest);
const chosen = TABLES.flatMap(([, rows]) => rows.filter(isChosen));
if (chosen.length === 0) refuse(`No row's id matches ${only}: see --list.`);

async function run(interrupted: AbortSignal): Promise<void> {
  const withPeers =
    options.withPeers && chosen.some(({ entries }) => entries.some((entry) => entry.isPeer));
  if (withPeers) installPeers();
  compileSite();
  await using supply = new Supply();
  const plan: Plan = { ...options, withPeers, supply, interrupted };
  console.log(describeConditions(plan));

  const measured = new Map<string, Result[]>();
  for (const [head, rows] of TABLES) {
    if (rows.some(isChosen)) console.log(head);
    for (const row of rows.filter(isChosen)) {
      const results = await measureRow(row, plan);
      const lines =
        'findings' in row ? checkLines(row, results) : raceLines(row, results, measured);
      console.log(lines.join('\n'));
      measured.set(row.id, results);
      // A row that is short is a finding; one that could not be measured is an error.
      if (results.some((result) => result.failure)) process.exitCode = 1;
    }
  }
  console.log(`\nMeasured in ${(performance.now() / 60_000).toFixed(1)} minutes.`);
}

if (list) {
  for (const { id, work, isOnRequest } of chosen) {
    console.log(`${id.padEnd(36)}${work}${isOnRequest ? ' (with --only)' : ''}`);
  }
} else {
  // However the run ends, it unwinds, and so removes its servers.
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, interrupt);
  process.stdout.on('error', interrupt);
  await run(interruption.signal).catch((error) => {
    if (!interruption.signal.aborted) throw error;
    process.exitCode = 130;
  });
}
