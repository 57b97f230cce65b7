// The process of a backup: Strapi's own `strapi export`, on the code that the site is running.
// Its arguments come on standard input, since anyone can read a command line, and one is a key.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createIdleStrapi, type SiteFolders } from '../../index';

export interface ExportOrder extends SiteFolders {
  args: string[];
  /** Takes the log file that the command leaves in the current folder. */
  scratchDir: string;
}

const { args, scratchDir, ...folders }: ExportOrder = JSON.parse(readFileSync(0, 'utf8'));
const manifest = createRequire(join(folders.appDir, 'package.json')).resolve(
  '@strapi/strapi/package.json',
);
const requireFromStrapi = createRequire(manifest);

// Left alone, the command would compile the site's sources over its build, make the database fit
// them, and start the site's cron.
const strapi = createIdleStrapi(folders);
const { load } = strapi;
strapi.load = async () => {
  await load();
  process.chdir(scratchDir);
  return strapi;
};
Object.assign(requireFromStrapi('@strapi/core'), {
  compileStrapi: () => folders,
  createStrapi: () => strapi,
});

process.argv.splice(2, Infinity, 'export', ...args);
requireFromStrapi('./bin/strapi.js');
