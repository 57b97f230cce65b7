import { parseInput } from '../engine/input-error';
import * as facts from '../store/facts';
import * as inputs from './inputs';
import type { Runtime } from './runtime';

export interface RunnerCalls {
  /** Starts this process's runner, also in a Strapi that is not listening. */
  start(): Promise<void>;
  /** Gives back what has not started, and lets running jobs finish for `shutdownMs`. */
  stop(): Promise<void>;
  /** Starts the timer afresh. Running jobs go on. */
  restart(): Promise<void>;
  /** Restarts this timer, and those that run on other instances. */
  restartEverywhere(): Promise<void>;
  runnerStatus(): { runner: Runtime['settings']['runner']; running: boolean };
  /** The listener is awaited before each check. Gives the function that removes it. */
  beforeCheck(listener: () => unknown): () => void;
}

export function runnerCalls(runtime: Runtime): RunnerCalls {
  const { settings, checkListeners } = runtime;
  return {
    start: async () => runtime.timer.start(),
    stop: async () => runtime.timer.stop(settings.shutdownMs),
    restart: async () => runtime.timer.restart(),
    async restartEverywhere() {
      const { database, signals } = runtime.engine.around;
      await database.run(async (sql) => {
        await facts.set(sql, 'restart', crypto.randomUUID());
        signals.afterCommit(sql, 'tasks');
      });
      if (settings.runner === 'timer') await runtime.timer.restart();
    },
    runnerStatus: () => ({ runner: settings.runner, running: runtime.timer.isRunning }),
    beforeCheck(given) {
      const listener = parseInput(inputs.listener, given, ['listener']);
      checkListeners.add(listener);
      return () => void checkListeners.delete(listener);
    },
  };
}
