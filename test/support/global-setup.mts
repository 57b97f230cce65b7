import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { kind } from './databases.mts';
import { startServer } from './servers.mts';
import { compileSite, ROOT } from './site.mts';

export default async function setUp() {
  compileSite();
  const folder = mkdtempSync(join(tmpdir(), 'task-manager-test-'));
  const server = kind === 'sqlite' ? undefined : await startServer(kind);
  process.env.TEST_FOLDER = folder;
  // Much of the suite's time goes into loading Strapi, in one process after another.
  process.env.NODE_COMPILE_CACHE = join(ROOT, 'node_modules/.cache/node');
  process.env.TEST_DATABASE_PORT = String(server?.port);
  return async () => {
    await server?.remove();
    rmSync(folder, { recursive: true, force: true });
  };
}
