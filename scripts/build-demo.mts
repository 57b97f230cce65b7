import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { buildSite } from './strapi-command.mts';

const root = path.join(import.meta.dirname, '..');
export const demo = path.join(root, 'demo');

const buildInputs = [
  'package-lock.json',
  'dist/browser/**/*.js',
  'demo/*.json',
  'demo/{config,src}/**/*.{ts,json}',
];

/** Builds the demo and its admin panel, unless nothing that goes into them has changed. */
export async function buildDemo(): Promise<void> {
  linkPlugin();

  const hash = createHash('sha256');
  for (const file of fs.globSync(buildInputs, { cwd: root }).sort()) {
    hash.update(file).update(fs.readFileSync(path.join(root, file)));
  }
  const stamp = path.join(demo, 'dist', `.built-${hash.digest('hex')}`);
  if (fs.existsSync(stamp)) return;

  console.log('Building the demo and its admin panel. This takes about a minute.');
  fs.rmSync(path.join(demo, 'dist'), { recursive: true, force: true });
  await buildSite(demo);
  fs.writeFileSync(stamp, '');
}

/** Lets the demo import the plugin by its package name, as any other site does. */
function linkPlugin(): void {
  const link = path.join(demo, 'node_modules', 'strapi-plugin-task-manager');
  fs.mkdirSync(path.dirname(link), { recursive: true });
  if (fs.lstatSync(link, { throwIfNoEntry: false })) fs.unlinkSync(link);
  fs.symlinkSync(path.relative(path.dirname(link), root), link, 'junction');
}
