import { existsSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import type { Core } from '@strapi/strapi';
import type { SiteFolders } from '../runners/headless-site';

/** Makes the site's folder the current one, from which Strapi reads `.env` and relative paths. */
export async function enterSite(given: string): Promise<SiteFolders> {
  const appDir = resolve(given);
  const manifest = join(appDir, 'package.json');
  const hasCode = ['config', 'tsconfig.json'].some((name) => existsSync(join(appDir, name)));
  if (!existsSync(manifest) || !hasCode) {
    throw new Error(
      `${appDir} is not a Strapi site: give --config the folder that holds its package.json and config.`,
    );
  }
  process.chdir(appDir);
  if (!existsSync('tsconfig.json')) return { appDir, distDir: appDir };

  const distDir = resolve(await readOutDir(manifest));
  if (!existsSync(join(distDir, 'config'))) {
    throw new Error(`This TypeScript site is not built: run "strapi build" in ${appDir}.`);
  }
  return { appDir, distDir };
}

/** As `strapi start` does, this asks TypeScript last: it refuses a site shipped without sources. */
async function readOutDir(manifest: string): Promise<string> {
  const uncommented = /^(?!\s*\/\/).*"outDir"\s*:\s*"([^"]+)"/m;
  const own = uncommented.exec(readFileSync('tsconfig.json', 'utf8'))?.[1];
  if (own) return own;
  const strapiManifest = createRequire(manifest).resolve('@strapi/strapi/package.json');
  const { resolveOutDir } = createRequire(strapiManifest)('@strapi/typescript-utils');
  return (await resolveOutDir(process.cwd())) ?? 'dist';
}

/** The site could not change or delete the files that another user's jobs had made. */
export function assertOwnsUploads({ dirs }: Core.Strapi): void {
  const uploads = join(dirs.static.public, 'uploads');
  const [owner, user] = [statSync(uploads, { throwIfNoEntry: false })?.uid, process.getuid?.()];
  if (owner === undefined || user === undefined || owner === user) return;
  throw new Error(
    `${uploads} belongs to the system user ${owner}, and this is ${user}: the site could not change the files that jobs make. Run this with sudo -u '#${owner}', or pass --any-user.`,
  );
}
