import { Console } from 'node:console';
import { constants } from 'node:os';
import type { Core } from '@strapi/strapi';
import { z } from 'zod';
import { queueName } from '../engine/fields';
import { parseInput } from '../engine/input-error';
import { awaitAftermath } from '../runners/aftermath';
import { bootHeadless, createHeadless, NO_RUNNER } from '../runners/headless-site';
import { siteNamed } from '../runners/site-named';
import { Timer } from '../runners/timer';
import { type Runner, type Runtime, runtimeOf } from '../service/runtime';
import { taskManager } from '../task-manager';
import type { Invocation, ModeName, Options, Outcome } from './invocation';
import { check } from './modes/check';
import { dryrun } from './modes/dryrun';
import { execute } from './modes/execute';
import { list } from './modes/list';
import { run } from './modes/run';
import { work } from './modes/work';
import { assertOwnsUploads, enterSite } from './site-folder';
import { asOneLine } from './text';

const MODES: Record<ModeName, (invocation: Invocation) => Promise<Outcome>> = {
  list,
  run,
  dryrun,
  check,
  work,
  execute,
};

/** Boots the site, does one mode's work in it, and closes it. */
export async function invoke(mode: ModeName, options: Options): Promise<void> {
  const isWorker = mode === 'work';
  const runsJobs = isWorker || mode === 'run' || mode === 'execute';
  const queues = parseInput(z.array(queueName).optional(), options.queue, ['--queue']) ?? null;
  if (isWorker && options.site !== undefined) {
    throw new Error('A standing worker serves all sites: leave out --site, or use --queue.');
  }

  // Standard output is for our answer alone. A reader such as `head` may close it early.
  if (!isWorker) globalThis.console = new Console(process.stderr);
  process.stdout.on('error', () => {});
  const strapi = createHeadless(await enterSite(options.config));
  if (runsJobs && !options.anyUser) assertOwnsUploads(strapi);
  // System cron would mail the warnings of each boot.
  if (!isWorker) showLogsFrom('error', strapi);
  await bootHeadless(strapi, (runtime) => (isWorker ? new Timer(runtime, queues) : idle(runtime)));
  if (!isWorker) showLogsFrom('warn', strapi);

  const runtime = runtimeOf(strapi);
  const interruption = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.on(signal, () => {
      // Being told to end is how a worker ends, and no fault.
      if (!isWorker) process.exitCode = 128 + constants.signals[signal];
      interruption.abort();
      runtime.engine.crew.close();
      void runtime.runner.stop(runtime.settings.shutdownMs);
    });
  }

  const write = (text: string): void => void process.stdout.write(`${text}\n`);
  try {
    const { json, hasFailed } = await MODES[mode]({
      strapi,
      runtime,
      tasks: taskManager(strapi),
      options,
      site: await siteNamed(strapi, options.site),
      signal: interruption.signal,
      print: (line) => void (options.json || write(asOneLine(line))),
    });
    if (options.json && json !== undefined) write(JSON.stringify(json, null, 2));
    if (hasFailed) process.exitCode ??= 1;
    if (runsJobs) await awaitAftermath(strapi, interruption.signal);
  } finally {
    await strapi.destroy();
  }
}

/** Ignores a site whose bootstrap calls `start`: only `work` keeps a runner. */
const idle = (runtime: Runtime): Runner => ({
  ...NO_RUNNER,
  stop: (graceMs) => runtime.engine.stop(graceMs),
});

function showLogsFrom(level: 'error' | 'warn', { log }: Core.Strapi): void {
  for (const transport of log.transports) {
    if ('stderrLevels' in transport) transport.level = level;
  }
}
