import { checksRegularly } from '../../runners/settings';
import type { Runtime } from '../../service/runtime';
import * as queueStates from '../../store/queue-states';
import * as vitalSigns from '../../store/vital-signs';
import * as workers from '../../store/workers';

export interface Problem {
  kind: 'stopped' | 'checks-stopped' | 'no-worker';
  message: string;
}

/** How the installation stands, whichever instance is asked. */
export interface Health {
  problems: Problem[];
  isStopped: boolean;
  lastCheckAt: number | null;
  /** How long the first of the due tasks has been waiting for a check. */
  overdueMs: number;
  liveWorkers: number;
  pausedQueues: string[];
  /** For each queue with due jobs, how long the first has been waiting. */
  delayMsByQueue: Map<string, number>;
}

const inSeconds = (ms: number): string => `${Math.round(ms / 1000)} s`;

/** `graceMs` is how long work may wait for someone to come, as between two runs of system cron. */
export async function readHealth({ engine, settings }: Runtime, graceMs = 0): Promise<Health> {
  const { nextRunAt } = await engine.look();
  const { intervalMs, current } = engine.controls;
  const now = engine.around.clock.now();
  const { due, live, lastCheckAt, pausedQueues } = await engine.around.database.run(
    async (sql) => ({
      due: await vitalSigns.dueLanes(sql, now),
      live: (await workers.all(sql)).filter((worker) => worker.leftMs > 0),
      lastCheckAt: await vitalSigns.lastCheckAt(sql),
      pausedQueues: await queueStates.pausedNames(sql),
    }),
  );

  const problems: Problem[] = [];
  const overdueMs = Math.max(0, now - (nextRunAt ?? now));
  const patienceMs = 2 * intervalMs + settings.leaseMs + graceMs;
  const silentMs = now - (lastCheckAt ?? performance.timeOrigin);
  if (current.isStopped) {
    problems.push({ kind: 'stopped', message: 'An admin has stopped the runner.' });
  } else if (checksRegularly(settings.runner) && silentMs > patienceMs) {
    const message = `There has been no check for ${inSeconds(silentMs)}.`;
    problems.push({ kind: 'checks-stopped', message });
  } else if (overdueMs > patienceMs) {
    const message = `A task has been due for ${inSeconds(overdueMs)}, and no check has started it.`;
    problems.push({ kind: 'checks-stopped', message });
  }

  // After responses, a worker comes with the next check.
  const allowedMs = graceMs + (settings.runner === 'request' ? 2 * intervalMs : 0);
  const delayMsByQueue = new Map<string, number>();
  for (const [queue, lanes] of Map.groupBy(due, (lane) => lane.queue)) {
    delayMsByQueue.set(queue, Math.max(...lanes.map((lane) => now - lane.runAt)));
    const unserved = lanes.filter(
      (lane) =>
        now - lane.runAt >= allowedMs && !live.some((worker) => workers.serves(worker, lane)),
    );
    if (unserved.length === 0) continue;
    const classes = [...new Set(unserved.map((lane) => lane.taskClass))].join(', ');
    const message = `The queue "${queue}" has due jobs and no live worker for them: ${classes}.`;
    problems.push({ kind: 'no-worker', message });
  }
  return {
    problems,
    isStopped: current.isStopped ?? false,
    lastCheckAt,
    overdueMs,
    liveWorkers: live.length,
    pausedQueues,
    delayMsByQueue,
  };
}
