// The process of a backup: Strapi's own `strapi export`, on the code that the site is running.
// Its arguments come on standard input, since anyone can read a command line, and one is a key.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { bootHeadless, createHeadless, type SiteFolders } from '../runners/headless-site';
import type { Runner } from '../service/runtime';

export interface ExportOrder extends SiteFolders {
  args: string[];
}

const rest = async (): Promise<void> => {};
const NO_RUNNER: Runner = { isRunning: false, start: rest, stop: rest, restart: rest };

const { args, ...folders }: ExportOrder = JSON.parse(readFileSync(0, 'utf8'));
const manifest = createRequire(join(folders.appDir, 'package.json')).resolve(
  '@strapi/strapi/package.json',
);
const requireFromStrapi = createRequire(manifest);

// Left alone, the command would compile the site's sources over its build, make the database fit
// them, and start the site's cron.
const strapi = createHeadless(folders);
strapi.load = () => bootHeadless(strapi, () => NO_RUNNER).then(() => strapi);
Object.assign(requireFromStrapi('@strapi/core'), {
  compileStrapi: () => folders,
  createStrapi: () => strapi,
});

process.argv.splice(2, Infinity, 'export', ...args);
requireFromStrapi('./bin/strapi.js');
