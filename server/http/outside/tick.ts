import { setTimeout as sleep } from 'node:timers/promises';
import { detach } from '../../engine/detach';
import type { RunDueResult } from '../../engine/engine';
import { within } from '../../engine/within';
import type { Runtime } from '../../service/runtime';

export interface TickResult extends RunDueResult {
  /** All that was due has ended. If not, it goes on after the reply. */
  finished: boolean;
  /** An admin has stopped the runner, so nothing was started. */
  stopped: boolean;
}

const LOOK_EVERY_MS = 50;

/** A check that someone outside asked for. It waits for the jobs, but only so long. */
export async function tick(
  { engine, drainer, settings }: Runtime,
  site: string | null | undefined,
  waitMs: number,
): Promise<TickResult> {
  let made: RunDueResult = { jobs: 0, pausedQueues: [] };
  await engine.look();
  if (engine.controls.current.isStopped) return { ...made, finished: true, stopped: true };

  let isAwaited = true;
  async function runDue(): Promise<void> {
    made = await engine.runDue(site);
    if (settings.runner !== 'process') return drainer.drain(site);
    // Jobs are the child's to run.
    while (isAwaited && (await drainer.hasWork())) await sleep(LOOK_EVERY_MS);
  }
  const finished = await within(waitMs, detach(runDue));
  isAwaited = false;
  return { ...made, finished, stopped: false };
}
