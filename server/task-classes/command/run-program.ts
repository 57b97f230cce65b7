import { addAbortListener } from 'node:events';
import type { Readable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { linesOf } from './lines';
import { endTree } from './process-tree';

const MAX_LINE_LENGTH = 2000;

interface Launch {
  program: string;
  args: string[];
  cwd: string;
  /** All of its environment. */
  env: NodeJS.ProcessEnv;
  input?: string;
  signal: AbortSignal;
  onLine(line: string, isStderr: boolean): void;
}

/** Runs a program without a shell. Throws unless it exits with 0. */
export async function runProgram(name: string, launch: Launch): Promise<void> {
  const { execa } = await import('execa');
  const { program, args, cwd, env, input = '', signal, onLine } = launch;
  signal.throwIfAborted();
  const child = execa(program, args, {
    cwd,
    env,
    input,
    extendEnv: false,
    buffer: false,
    reject: false,
    killDescendants: true,
  });

  const lastLines = ['', ''];
  async function follow(output: Readable, isStderr: boolean): Promise<void> {
    for await (const raw of linesOf(output.setEncoding('utf8'), MAX_LINE_LENGTH)) {
      const line = stripVTControlCharacters(raw).trimEnd();
      if (line) onLine((lastLines[+isStderr] = line), isStderr);
    }
  }

  let ending: Promise<void> | undefined;
  using _ = addAbortListener(signal, () => {
    // A daemon that has escaped the tree may hold the pipes open.
    ending = endTree(child).then(() =>
      [child.stdout, child.stderr].forEach((pipe) => pipe.destroy()),
    );
  });
  await Promise.allSettled([follow(child.stdout, false), follow(child.stderr, true)]);
  const { failed, exitCode, signal: killedBy, originalMessage } = await child;
  await ending;
  signal.throwIfAborted();
  if (!failed) return;

  if (exitCode === undefined && !killedBy)
    throw new Error(`${name} could not start: ${originalMessage}`);
  const how = killedBy ? `was ended by ${killedBy}` : `exited with ${exitCode}`;
  throw new Error([`${name} ${how}`, lastLines.findLast(Boolean)].filter(Boolean).join(': '));
}
