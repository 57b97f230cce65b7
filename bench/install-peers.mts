import { execSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const here = (...path: string[]): string => join(import.meta.dirname, ...path);
const changedAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

export function installPeers(): void {
  // npm writes this file last, so an interrupted install is done again.
  const installedAt = changedAt(here('node_modules/.package-lock.json'));
  if (installedAt >= changedAt(here('package-lock.json'))) return;
  console.error('Installing the peers into bench/node_modules…');
  execSync('npm ci --no-audit --no-fund', {
    cwd: here(),
    stdio: ['ignore', 2, 2],
    timeout: 300_000,
  });
}

/** Of a package as the benchmark would load it. */
export function versionOf(name: string, folder: '.' | '..' = '.'): string {
  return JSON.parse(readFileSync(here(folder, 'node_modules', name, 'package.json'), 'utf8'))
    .version;
}
