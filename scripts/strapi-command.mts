import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** Runs the `strapi` command of a site, with its telemetry off. */
export function spawnStrapi(site: string, args: string[], options: SpawnOptions): ChildProcess {
  const manifest = createRequire(path.join(site, 'package.json')).resolve(
    '@strapi/strapi/package.json',
  );
  return spawn(process.execPath, [path.join(manifest, '../bin/strapi.js'), ...args], {
    ...options,
    cwd: site,
    env: { ...process.env, STRAPI_TELEMETRY_DISABLED: 'true', ...options.env },
  });
}

export async function buildSite(site: string): Promise<void> {
  const build = spawnStrapi(site, ['build'], { stdio: 'inherit', env: { NODE_ENV: 'production' } });
  const [code] = await once(build, 'exit');
  if (code !== 0) throw new Error(`"strapi build" failed in ${site}`);
}

/** Resolves to true once the site answers, or to false if its process ends first. */
export async function waitUntilUp(server: ChildProcess, origin: string): Promise<boolean> {
  while (server.exitCode === null && server.signalCode === null) {
    const response = await fetch(`${origin}/_health`).catch(() => null);
    if (response?.ok) return true;
    await sleep(200);
  }
  return false;
}
