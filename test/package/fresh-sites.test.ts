import { exec } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { freePort } from '../../scripts/free-port.mts';
import { buildSite, spawnStrapi, waitUntilUp } from '../../scripts/strapi-command.mts';
import { samplesIn } from '../support/samples.mts';

const { folder, warnings, files } = inject('installed');

test('the install warns of no peer', () => {
  expect(warnings).not.toMatch(/peer|ERESOLVE/i);
});

test('the tarball holds the build, and little else', () => {
  expect(files.filter((file) => !/^dist\/.*\.(js|d\.ts)$/.test(file)).sort()).toEqual([
    'LICENSE',
    'README.md',
    'package.json',
  ]);
});

/** Strapi's own template, with the code of the manual's first page, and kept off the network. */
function createSite(template, language) {
  const site = path.join(folder, template);
  fs.cpSync(path.join(folder, 'package/templates', template), site, { recursive: true });
  fs.copyFileSync(path.join(folder, 'package.json'), path.join(site, 'package.json'));
  const write = (file, text) => {
    fs.mkdirSync(path.dirname(path.join(site, file)), { recursive: true });
    fs.writeFileSync(path.join(site, file), text);
  };
  write(`src/index.${language}`, samplesIn('docs/first-task.md', language)[0]);
  const secrets = fs.readFileSync(path.join(site, '.env.example'), 'utf8');
  write('.env', `${secrets}\nHOST=127.0.0.1\nDATABASE_FILENAME=.tmp/data.db\n`);
  const exporting = language === 'ts' ? 'export default' : 'module.exports =';
  const quiet = {
    server: { logger: { updates: { enabled: false } } },
    admin: { autoOpen: false, ai: { enabled: false } },
  };
  for (const environment of ['development', 'production']) {
    for (const [name, settings] of Object.entries(quiet)) {
      write(
        `config/env/${environment}/${name}.${language}`,
        `${exporting} ${JSON.stringify(settings)};`,
      );
    }
  }
  return site;
}

describe.each([
  ['JavaScript', 'vanilla-js', 'js'],
  ['TypeScript', 'vanilla', 'ts'],
])('in a fresh %s site', { timeout: 240_000 }, (_name, template, language) => {
  const site = createSite(template, language);
  const env = { ...process.env, NODE_ENV: 'development', STRAPI_TELEMETRY_DISABLED: 'true' };
  const npx = async (command) =>
    (await promisify(exec)(`npx --no -- ${command}`, { cwd: site, env })).stdout;

  test('the admin builds, with the plugin in it', async () => {
    await buildSite(site);
    const built = fs.globSync('{dist/build,build}/*.js', { cwd: site });
    const hasOurText = (file) =>
      fs.readFileSync(path.join(site, file), 'utf8').includes('Run ASAP');
    expect(built.some(hasOurText)).toBe(true);
  });

  test.each(['start', 'develop'])('strapi %s runs the task', async (command) => {
    const [port, startedAt] = [await freePort(), Date.now()];
    const server = spawnStrapi(site, [command], {
      stdio: ['ignore', 'ignore', 'inherit'],
      // `develop` starts a child of its own.
      detached: true,
      env: { ...env, PORT: String(port) },
    });
    onTestFinished(async () => {
      process.kill(-server.pid, 'SIGTERM');
      await once(server, 'exit');
    });
    expect(await waitUntilUp(server, `http://127.0.0.1:${port}`)).toBe(true);

    const hasSucceeded = async () => {
      const [{ lastRun }] = JSON.parse(await npx('strapi-tasks list --json'));
      return lastRun?.state === 'succeeded' && Date.parse(lastRun.startedAt) > startedAt;
    };
    await expect.poll(hasSucceeded, { timeout: 60_000 }).toBe(true);
  });

  test('the command executes it', async () => {
    expect(await npx('strapi-tasks execute greeting')).toContain('Hello, WORLD');
  });

  test.runIf(language === 'ts')('a class gets its parameters typed', async () => {
    const entry = path.join(site, 'src/index.ts');
    fs.writeFileSync(entry, fs.readFileSync(entry, 'utf8').replace('params.name', 'params.nmae'));
    const { stdout } = await npx('tsc --noEmit').catch((error) => error);
    expect(stdout).toMatch(
      /^src.index\.ts.*'nmae' does not exist on type '\{ name: string; \}'\.\s*$/,
    );
  });
});
