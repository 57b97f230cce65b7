#!/usr/bin/env node
import { enableCompileCache } from 'node:module';
import { Command, CommanderError, InvalidArgumentError } from 'commander';
import type { ModeName, Options } from './invocation';

const FAULT = 2;

// Most of this command's time goes into loading Strapi.
enableCompileCache();

// Loaded late, so that --help need not wait for it.
const inMode = async (name: ModeName, command: Command): Promise<void> =>
  (await import('./invoke.js')).invoke(name, {
    ...command.optsWithGlobals<Options>(),
    key: command.args[0],
  });

const program = new Command('strapi-tasks')
  .description('Lists, checks and runs the tasks of a Strapi site, without serving it.')
  .usage('[mode] [options]')
  .version(require('strapi-plugin-task-manager/package.json').version)
  .option('--config <site folder>', "the site's folder, which holds its package.json", '.')
  .option('--mode <mode>', 'another way to name the mode')
  .option('--site <key>', 'only this site; "global" for tasks of none')
  .option('--json', 'print JSON')
  .option('--any-user', 'run jobs even if another system user owns the uploads folder')
  .commandsGroup('Modes:')
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();

function mode(name: ModeName, description: string): Command {
  return program
    .command(name)
    .description(description)
    .action((...given) => inMode(name, given.at(-1)));
}

mode('list', 'list the tasks: * is due, - is disabled (the default)');
mode('run', 'run what is due and waiting, wait for it, and exit');
mode('dryrun', 'name what run would start, and change nothing').alias('dry-run');
mode('check', 'check every class, and every task against its class');
mode('work', 'stay, as a worker').option('--queue <name...>', 'only these queues', addQueues);
mode('execute', 'run one task now, and print its log').argument('<key>', 'its key, name or id');

program.argument('[mode]').action((unknown: string | undefined) => {
  if (unknown === undefined) return inMode('list', program);
  const modes = program.commands.map((command) => command.name()).join(', ');
  return program.error(`error: there is no mode "${unknown}": use one of ${modes}`);
});

function addQueues(typed: string, earlier: string[] = []): string[] {
  const names = typed.split(/[\s,]+/).filter(Boolean);
  if (names.length === 0) throw new InvalidArgumentError('Name a queue.');
  return [...earlier, ...names];
}

/** `--mode=run` and `--mode run` are the subcommand `run`. */
function withModeFirst(words: string[]): string[] {
  const split = words.flatMap((word) => /^(--mode)=(.*)/.exec(word)?.slice(1) ?? word);
  const index = split.indexOf('--mode');
  const named = index < 0 ? undefined : split[index + 1];
  return named === undefined ? words : [named.trim().toLowerCase(), ...split.toSpliced(index, 2)];
}

program
  .parseAsync(withModeFirst(process.argv.slice(2)), { from: 'user' })
  .catch((error) => {
    const isFromCommander = error instanceof CommanderError;
    if (!isFromCommander) console.error(`error: ${error?.message ?? error}`);
    process.exitCode = isFromCommander && error.exitCode === 0 ? 0 : FAULT;
  })
  // The site's own code may have left timers or sockets open.
  .finally(() => process.stdout.write('', () => process.exit()));
