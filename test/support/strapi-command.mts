import { type ChildProcessWithoutNullStreams, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from '../../scripts/free-port.mts';
import { ROOT, SITE_FOLDER, siteEnvironment, type SiteOptions } from './site.mts';

export const STRAPI = join(ROOT, 'node_modules/@strapi/strapi/bin/strapi.js');
export const STRAPI_TASKS = join(ROOT, 'dist/server/cli/main.js');

/** The test site as a JavaScript project: Strapi's commands would rebuild the shared one. */
export function copySite(): string {
  const folder = mkdtempSync(join(process.env.TEST_FOLDER!, 'site-'));
  cpSync(join(SITE_FOLDER, 'dist'), folder, { recursive: true });
  cpSync(join(SITE_FOLDER, 'package.json'), join(folder, 'package.json'));
  mkdirSync(join(folder, 'public/uploads'), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  return folder;
}

export interface Ending {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Program {
  child: ChildProcessWithoutNullStreams;
  output(): string;
  ended: Promise<Ending>;
}

export function startProgram(
  file: string,
  args: string[],
  options: Pick<SpawnOptions, 'cwd' | 'env'>,
): Program {
  const child = spawn(file, args, options);
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (chunk) => (printed[name] += chunk));
  }
  const ended = once(child, 'close').then(([code]) => ({ code, ...printed }));
  return { child, output: () => printed.stdout + printed.stderr, ended };
}

export interface Command extends Program {
  /** Rejects unless it exits with 0. */
  finished: Promise<void>;
}

export async function startStrapiCommand(args: string[], options: SiteOptions): Promise<Command> {
  const program = startProgram(process.execPath, [STRAPI, ...args], {
    cwd: copySite(),
    env: { ...process.env, ...siteEnvironment(options, await freePort()) },
  });
  const finished = program.ended.then(({ code }) => {
    if (code !== 0) throw new Error(`strapi ${args[0]} ended with ${code}:\n${program.output()}`);
  });
  return { ...program, finished };
}

export async function runStrapiCommand(args: string[], options: SiteOptions): Promise<void> {
  await (
    await startStrapiCommand(args, options)
  ).finished;
}
