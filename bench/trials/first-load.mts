import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { demo } from '../../scripts/build-demo.mts';
import { freePort } from '../../scripts/free-port.mts';
import { ensureSecrets } from '../../scripts/secrets.mts';
import { spawnStrapi, waitUntilUp } from '../../scripts/strapi-command.mts';
import { launchChromium } from '../../test/browser/chromium.mts';
import { ROOT } from '../../test/support/site.mts';
import type { Figures, Trial } from './trial.mts';

const FROM_DEMO = [
  'package.json',
  'tsconfig.json',
  'config/admin.ts',
  'config/database.ts',
  'config/server.ts',
  'src/admin',
];

/** The scripts that Chromium fetches from an empty site that is built with the plugin, and without. */
export async function measure({ folder, runs }: Trial): Promise<Figures[]> {
  const bare = await weigh(path.join(folder, 'bare'), {});
  const ours = await weigh(path.join(folder, 'ours'), {
    'task-manager': { enabled: true, resolve: ROOT },
  });
  return Array(runs).fill({
    bareKb: bare.start,
    startKb: ours.start - bare.start,
    homeKb: ours.home - bare.home,
  });
}

/** Gzipped kilobytes until the panel has started, and until its homepage is drawn. */
async function weigh(site: string, plugins: object): Promise<{ start: number; home: number }> {
  for (const entry of FROM_DEMO)
    fs.cpSync(path.join(demo, entry), path.join(site, entry), { recursive: true });
  fs.mkdirSync(path.join(site, 'public/uploads'), { recursive: true });
  fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(site, 'node_modules'));
  fs.writeFileSync(
    path.join(site, 'config/plugins.ts'),
    `export default ${JSON.stringify(plugins)};`,
  );
  const login = ensureSecrets(path.join(site, '.env'));

  const [code] = await once(
    spawnStrapi(site, ['build'], { stdio: 'ignore', env: { NODE_ENV: 'production' } }),
    'exit',
  );
  if (code !== 0) throw new Error('"strapi build" failed');
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const env = { PORT: String(port), DATABASE_FILENAME: path.join(site, 'data.db') };
  const server = spawnStrapi(site, ['start'], { stdio: 'ignore', env });
  if (!(await waitUntilUp(server, origin))) throw new Error('The site did not start');

  await using browser = await launchChromium();
  const page = await browser.newPage();
  const scripts = new Set<string>();
  page.on('request', (request) => {
    if (request.resourceType() === 'script') scripts.add(path.basename(request.url()));
  });
  async function kilobytesAt(url: string, drawn: string): Promise<number> {
    await page.goto(origin + url);
    await page.getByText(drawn).first().waitFor();
    await page.getByText('Loading widget').first().waitFor({ state: 'detached' });
    const files = [...scripts].map((name) => fs.readFileSync(path.join(site, 'dist/build', name)));
    return files.reduce((sum, file) => sum + gzipSync(file).length, 0) / 1000;
  }

  const start = await kilobytesAt('/admin/auth/register-admin', 'First name');
  for (const [name, value] of Object.entries({
    firstname: 'Bench',
    ...login,
    confirmPassword: login.password,
  })) {
    await page.locator(`[name=${name}]`).fill(value);
  }
  await page.locator('[type=submit]').click();
  await page.waitForURL((url) => !url.pathname.includes('/auth/'));
  const home = await kilobytesAt('/admin', 'Project statistics');
  server.kill();
  return { start, home };
}
