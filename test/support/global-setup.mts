import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { kind } from './databases.mts';
import { startServer } from './servers.mts';
import { compileSite } from './site.mts';

export default async function setUp() {
  compileSite();
  const folder = mkdtempSync(join(tmpdir(), 'task-manager-test-'));
  const server = kind === 'sqlite' ? undefined : await startServer(kind);
  process.env.TEST_FOLDER = folder;
  process.env.TEST_DATABASE_PORT = String(server?.port);
  return async () => {
    await server?.remove();
    rmSync(folder, { recursive: true, force: true });
  };
}
