import { access, constants } from 'node:fs/promises';
import { basename, delimiter, resolve } from 'node:path';
import type { Core } from '@strapi/strapi';
import { z } from 'zod';
import { type Command, options, type TaskClass } from '../../index';
import { runProgram } from './run-program';

const RUN_COMMANDS = 'plugin::task-manager.run-commands';

/** What programs need to find their way. The rest of the site's environment may be secret. */
const INHERITED = /^(PATH|PATHEXT|HOME|USER|LANG|LC_\w+|TZ|TMPDIR|TEMP|TMP|SYSTEMROOT)$/i;
const MAX_SECONDS = 86_400;

const shapeFor = (names: string[]) =>
  options({
    program: z
      .enum(
        names,
        `Expected one of the programs that "commands" in the configuration lists: ${names.join(', ') || 'none'}`,
      )
      .meta({ title: 'Program' }),
    args: z
      .array(z.string().refine((text) => !text.includes('\0'), 'Holds a NUL'))
      .max(1000)
      .default([])
      .meta({ title: 'Arguments', description: 'Each is passed as it is: no shell reads them' }),
    timeoutSeconds: z
      .number()
      .positive()
      .max(MAX_SECONDS)
      .default(1800)
      .meta({ title: 'Timeout (seconds)' }),
  });

export function command(
  strapi: Core.Strapi,
  commands: Record<string, Command>,
): TaskClass<z.output<ReturnType<typeof shapeFor>>> {
  /** A path is relative to the site, and a bare name is looked for on the PATH. */
  function locate({ program, cwd, env }: Command) {
    const { root } = strapi.dirs.app;
    const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
    return {
      program: basename(program) === program ? program : resolve(root, program),
      cwd: resolve(root, cwd),
      env: { ...Object.fromEntries(inherited), ...env },
    };
  }

  return {
    name: 'core::command',
    description: 'Run one of the programs that the configuration lists',
    params: shapeFor(Object.keys(commands)),
    maxAttempts: 1,
    // Past the longest timeout that a task can choose.
    timeoutMs: (MAX_SECONDS + 60) * 1000,
    available: () => Object.keys(commands).length > 0,
    permissions: () => [{ action: RUN_COMMANDS }],

    async check() {
      for (const [name, listed] of Object.entries(commands)) {
        const { program, cwd, env } = locate(listed);
        const places = (env.PATH ?? '').split(delimiter).map((folder) => resolve(folder, program));
        await Promise.any(places.map((path) => access(path, constants.X_OK))).catch(() => {
          throw new Error(`commands.${name}: ${program} is not there, or not executable.`);
        });
        await access(cwd);
      }
    },

    async run({ params, signal, log, progress }) {
      const [{ program: name, args, timeoutSeconds }, listed] = [params, commands[params.program]!];
      const timeout = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
      let lines = 0;
      await runProgram(name, {
        ...locate(listed),
        args: [...listed.args, ...args],
        signal: AbortSignal.any([signal, timeout]),
        onLine(line, isStderr) {
          log[isStderr ? 'warn' : 'info']('%s', line);
          progress(++lines);
        },
      }).catch((error) => {
        throw timeout.aborted ? new Error(`${name} timed out after ${timeoutSeconds} s`) : error;
      });
      return { exitCode: 0 };
    },
  };
}
