import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from './servers.mts';
import { ROOT, SITE_FOLDER, siteEnvironment, type SiteOptions } from './site.mts';

/** The test site as a JavaScript project: Strapi's commands would rebuild the shared one. */
function copySite(): string {
  const folder = mkdtempSync(join(process.env.TEST_FOLDER!, 'site-'));
  cpSync(join(SITE_FOLDER, 'dist'), folder, { recursive: true });
  cpSync(join(SITE_FOLDER, 'package.json'), join(folder, 'package.json'));
  mkdirSync(join(folder, 'public/uploads'), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  return folder;
}

export interface Command {
  child: ChildProcessWithoutNullStreams;
  output(): string;
  /** Rejects unless it exits with 0. */
  finished: Promise<void>;
}

export async function startStrapiCommand(args: string[], options: SiteOptions): Promise<Command> {
  const child = spawn(
    process.execPath,
    [join(ROOT, 'node_modules/@strapi/strapi/bin/strapi.js'), ...args],
    {
      cwd: copySite(),
      env: { ...process.env, ...siteEnvironment(options, await freePort()) },
    },
  );
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (chunk) => (output += chunk));
  const finished = once(child, 'close').then(([code]) => {
    if (code !== 0) throw new Error(`strapi ${args[0]} ended with ${code}:\n${output}`);
  });
  return { child, output: () => output, finished };
}

export async function runStrapiCommand(args: string[], options: SiteOptions): Promise<void> {
  await (
    await startStrapiCommand(args, options)
  ).finished;
}
