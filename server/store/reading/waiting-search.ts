import * as queue from '../queue';
import type { Session } from '../session';
import { matchesFilter, type StoredJob } from '../stored-job';
import { QUEUE } from '../tables';
import { between, both, equal, type JobQuery, sieveOf, siteWalks } from './job-query';
import { type Condition, MAX_WALKS, type Search } from './search';

export const WAITING_ORDER = ['run_at', 'priority_rank', 'id'];

export const laneWalk = (lane: queue.Lane): Condition =>
  equal({ queue: lane.queue, task_class: lane.taskClass, priority_rank: 0 - lane.priority });

/** Waiting jobs, the one that is due first at the top. */
export async function waitingSearch(sql: Session, query: JobQuery): Promise<Search> {
  const inTime = between('run_at', query.from, query.to);
  const search = (walks: Condition[], rest: JobQuery): Search => ({
    table: QUEUE,
    order: WAITING_ORDER,
    direction: 'asc',
    walks: walks.map((walk) => both(walk, inTime)),
    sieve: sieveOf(rest),
  });

  const { taskId, sites, ...ofLane } = query;
  if (taskId !== undefined) return search([equal({ task_id: taskId })], { ...ofLane, sites });
  const bySite = siteWalks(sites);
  if (bySite) return search(bySite, ofLane);

  const { lanes } = await queue.survey(sql);
  const wanted = lanes.filter((lane) => matchesFilter(lane as StoredJob, ofLane));
  if (wanted.length <= MAX_WALKS) return search(wanted.map(laneWalk), { sites });
  return search([Object.values(sieveOf(ofLane)).reduce(both, () => {})], { sites });
}

/** In the order of `ids`. */
export async function waitingJobs(sql: Session, ids: string[]): Promise<StoredJob[]> {
  if (ids.length === 0) return [];
  const byId = new Map((await queue.find(sql, ids)).map((job) => [job.id, job]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}
