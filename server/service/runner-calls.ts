import type { z } from 'zod';
import type { ControlValues } from '../engine/controls';
import { InputError, parseInput } from '../engine/input-error';
import type { Work } from '../store/database';
import * as facts from '../store/facts';
import type { DrainReport } from './drainer';
import * as feedSecret from './feed-secret';
import * as inputs from './inputs';
import { circumstancesSchema, type ClassRun, runClass } from './run-class';
import type { Runtime } from './runtime';

export interface RunnerStatus {
  runner: Runtime['settings']['runner'];
  /** This process's runner is at work. */
  running: boolean;
  /** Someone stopped all instances' runners. That lasts, through reboots, until a Start. */
  stopped: boolean;
}

/** Secret addresses, below the server's URL. */
export interface Feed {
  path: string;
  /** By site key. Each opens that site's feed and no other. */
  sitePaths: Record<string, string>;
}

export interface RunnerCalls {
  /** Starts this process's runner, also in a Strapi that is not listening. */
  start(): Promise<void>;
  /** Gives back what has not started, and lets running jobs finish for `shutdownMs`. */
  stop(): Promise<void>;
  /** Starts the runner afresh. Running jobs go on. */
  restart(): Promise<void>;
  startEverywhere(): Promise<void>;
  /** Running jobs finish. Execute and Run ASAP go on working. */
  stopEverywhere(): Promise<void>;
  /** It also ends a stop. */
  restartEverywhere(): Promise<void>;
  runnerStatus(): Promise<RunnerStatus>;
  /** The listener is awaited before each check. Gives the function that removes it. */
  beforeCheck(listener: () => unknown): () => void;

  /** A check, then all due jobs, here and until none is left. */
  drain(filter?: z.input<typeof inputs.siteFilter>): Promise<DrainReport>;
  /** For tests: calls one class's handler with no job, and throws what that throws. */
  runClass(
    taskClass: string,
    params?: object,
    circumstances?: z.input<typeof circumstancesSchema>,
  ): Promise<ClassRun>;

  /** Null while the activity feed is off. */
  getFeed(): Promise<Feed | null>;
  /** New addresses, in place of any earlier ones. */
  createFeed(): Promise<Feed>;
  revokeFeed(): Promise<void>;
}

export function runnerCalls(runtime: Runtime): RunnerCalls {
  const { settings, checkListeners, registry } = runtime;
  const run = <Result>(work: Work<Result>): Promise<Result> =>
    runtime.engine.around.database.run(work);

  async function feedAt(secret: string): Promise<Feed> {
    const pathOf = (own: string): string => `/task-manager/feed/${own}`;
    const sitePaths = (await runtime.listSites()).map(({ key }) => [
      key,
      `${pathOf(feedSecret.ofSite(secret, key))}?site=${encodeURIComponent(key)}`,
    ]);
    return { path: pathOf(secret), sitePaths: Object.fromEntries(sitePaths) };
  }

  async function endStop(also: ControlValues): Promise<void> {
    await runtime.engine.controls.change({ ...also, isStopped: undefined });
    if (settings.runner !== 'external') await runtime.runner.start();
  }

  return {
    start: async () => runtime.runner.start(),
    async stop() {
      runtime.startsOnListening = false;
      await runtime.runner.stop(settings.shutdownMs);
    },
    restart: async () => runtime.runner.restart(),
    startEverywhere: () => endStop({}),
    stopEverywhere: async () => runtime.engine.controls.change({ isStopped: true }),
    restartEverywhere: () => endStop({ restartToken: crypto.randomUUID() }),
    async runnerStatus() {
      const stored: ControlValues = JSON.parse((await run((sql) => facts.get(sql, 'controls')))!);
      const stopped = stored.isStopped ?? false;
      return { runner: settings.runner, running: runtime.runner.isRunning && !stopped, stopped };
    },
    beforeCheck(given) {
      const listener = parseInput(inputs.listener, given, ['listener']);
      checkListeners.add(listener);
      return () => void checkListeners.delete(listener);
    },

    async drain(filter = {}) {
      const { site } = parseInput(inputs.siteFilter, filter);
      const { database } = runtime.engine.around;
      if (database.callers.mayBeOpen() && (await database.callers.find())) {
        throw InputError.at([], 'Jobs run only once their transaction has ended: drain after it');
      }
      return runtime.drainer.runDue(site);
    },
    runClass: async (name, params = {}, circumstances = {}) =>
      runClass(registry.get(name), params, parseInput(circumstancesSchema, circumstances)),

    async getFeed() {
      const secret = await run(feedSecret.find);
      return secret === undefined ? null : feedAt(secret);
    },
    createFeed: async () => feedAt(await run(feedSecret.renew)),
    revokeFeed: async () => run(feedSecret.revoke),
  };
}
