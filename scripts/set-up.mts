// Runs before `npm start` and the tests, so that each works on a fresh clone.
// It may import nothing but Node's own modules.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';

const root = path.join(import.meta.dirname, '..');

// npm writes this file last, so an interrupted install is done again. Installing also builds.
const isInstalled = existsSync(path.join(root, 'node_modules', '.package-lock.json'));
const command = isInstalled
  ? 'npm run --silent build'
  : 'npm ci --include=dev --no-audit --no-fund';

try {
  execSync(command, { cwd: root, stdio: 'inherit' });
} catch {
  console.error(`Could not set up the project: "${command}" failed.`);
  process.exit(1);
}
