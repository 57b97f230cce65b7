import * as claims from '../../store/claims';
import * as heldJobs from '../../store/held-jobs';
import * as queue from '../../store/queue';
import { countBacklogs, NO_BACKLOG } from '../../store/reading/backlog';
import { isListed, type SiteList } from '../../store/reading/site-list';
import type { Session } from '../../store/session';
import * as workers from '../../store/workers';
import { MAX_TOTAL } from '../jobs/job-reader';

export interface QueueInfo {
  name: string;
  isPaused: boolean;
  /** Its jobs came with a copy of another site's database, and only a release lets them run. */
  isHeld: boolean;
  waiting: number;
  /** There may be more than `waiting`. */
  isCapped: boolean;
  running: number;
  /** Since when its longest-waiting job has been due. Null if none is due. */
  dueSince: Date | null;
  /** The live workers that take jobs from it. */
  workers: number;
}

export interface WorkerInfo {
  id: string;
  name: string;
  startedAt: Date;
  /** Null for all. */
  queues: string[] | null;
  running: number;
}

export interface Capacity {
  queues: QueueInfo[];
  workers: WorkerInfo[];
}

/** The queues and who works on them. Jobs are counted for `sites` alone. */
export async function readCapacity(
  sql: Session,
  sites: SiteList,
  knownQueues: string[],
  now: number,
): Promise<Capacity> {
  const { lanes, paused } = await queue.survey(sql);
  const backlogs = await countBacklogs(sql, lanes, sites, MAX_TOTAL);
  const held = await heldJobs.twinNames(sql);
  const live = await workers.standing(sql);
  const running = (await claims.all(sql)).flatMap(({ workerId, openJobs }) =>
    openJobs.filter((job) => isListed(sites, job.site)).map((job) => ({ ...job, workerId })),
  );

  const names = new Set([
    ...knownQueues,
    ...[...backlogs].filter(([, backlog]) => backlog.waiting > 0).map(([name]) => name),
    ...running.map((job) => job.queue),
    ...paused,
  ]);
  return {
    queues: [...names].sort().map((name) => {
      const { firstRunAt, ...backlog } = backlogs.get(name) ?? NO_BACKLOG;
      return {
        name,
        isPaused: paused.has(name),
        isHeld: held.has(name),
        ...backlog,
        running: running.filter((job) => job.queue === name).length,
        dueSince: firstRunAt !== null && firstRunAt <= now ? new Date(firstRunAt) : null,
        workers: live.filter((worker) => worker.queues?.includes(name) ?? true).length,
      };
    }),
    workers: live
      .toSorted((a, b) => a.startedAt - b.startedAt)
      .map(({ id, name, startedAt, queues }) => ({
        id,
        name,
        startedAt: new Date(startedAt),
        queues,
        running: running.filter((job) => job.workerId === id).length,
      })),
  };
}
