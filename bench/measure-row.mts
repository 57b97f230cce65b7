import { missingProgram, type Supply } from './databases/supply.mts';
import type { Measurer } from './processes/measurer.mts';
import { startRemote } from './processes/remote.mts';
import type { Entry, Row } from './rows/row.mts';
import type { Figures } from './trials/trial.mts';

export interface Plan {
  scale: number;
  runs: number;
  withPeers: boolean;
  profileFolder: string | undefined;
  supply: Supply;
  interrupted: AbortSignal;
}

export interface Result {
  entry: Entry;
  count: number;
  runs: Figures[];
  /** Why it has no figures. */
  missing?: string;
  failure?: string;
}

const TIME_LIMIT_MS = 300_000;

/** The entries take turns, so that the machine's drift falls on all alike. */
export async function measureRow(row: Row, plan: Plan): Promise<Result[]> {
  const results = row.entries
    .filter((entry) => plan.withPeers || !entry.isPeer)
    .map((entry): Result => ({
      entry,
      count: Math.ceil(entry.count * plan.scale),
      runs: [],
      missing: missingProgram(entry.store),
    }));

  for (let run = 1; run <= plan.runs; run++) {
    for (const result of results) {
      if (result.missing || result.failure || result.runs.length >= run) continue;
      try {
        result.runs.push(...(await measureOnce(result, plan, `${row.id}-${run}`)));
      } catch (error) {
        result.failure = (error as Error).message.split('\n')[0];
      }
      plan.interrupted.throwIfAborted();
    }
  }
  return results;
}

async function measureOnce({ entry, count }: Result, plan: Plan, name: string): Promise<Figures[]> {
  const { scale, runs, profileFolder } = plan;
  await using loan = await plan.supply.lend(entry.store);
  const isProfiled = profileFolder !== undefined && entry.label === 'ours';
  // A folder for each run, as the processes that a trial starts write their profiles too.
  const execArgv = isProfiled ? ['--cpu-prof', `--cpu-prof-dir=${profileFolder}/${name}`] : [];
  // In a process group of its own, so that whatever it starts can be ended with it.
  const measurer = startRemote<Measurer>('measurer.mts', { execArgv, detached: true });
  function killGroup(): void {
    try {
      process.kill(-measurer.pid, 'SIGKILL');
    } catch {
      // All of them have ended.
    }
  }

  const timeLimit = AbortSignal.timeout(TIME_LIMIT_MS * Math.max(1, scale));
  const aborted = AbortSignal.any([plan.interrupted, timeLimit]);
  aborted.addEventListener('abort', killGroup);
  try {
    aborted.throwIfAborted();
    const { database, folder } = loan;
    return await measurer.call('measure', entry.trial, {
      ...entry.options,
      database,
      folder,
      count,
      scale,
      runs,
    });
  } catch (error) {
    throw timeLimit.aborted ? new Error('It did not finish in time') : error;
  } finally {
    await measurer.end();
    aborted.removeEventListener('abort', killGroup);
    killGroup();
  }
}
