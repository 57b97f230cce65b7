import type { Lane } from '../queue';
import type { Session } from '../session';
import { QUEUE } from '../tables';
import { siteWalks } from './job-query';
import { isListed, type SiteList } from './site-list';
import { laneWalk, WAITING_ORDER } from './waiting-search';

/** The jobs that wait in one queue. */
export interface Backlog {
  waiting: number;
  /** Counting stopped before the end, so there may be more. */
  isCapped: boolean;
  /** When the job that has been due for longest fell due, or the next one will. */
  firstRunAt: number | null;
}

interface Group {
  queue: string;
  site: string | null;
  jobs: string;
  first_run_at: string;
}

export const NO_BACKLOG: Backlog = { waiting: 0, isCapped: false, firstRunAt: null };

/** Counts to about `max` in each queue, or for each site where the index on sites serves. */
export async function countBacklogs(
  sql: Session,
  lanes: Lane[],
  sites: SiteList,
  max: number,
): Promise<Map<string, Backlog>> {
  const backlogs = new Map<string, Backlog>();
  const of = (queue: string): Backlog =>
    backlogs.getOrInsertComputed(queue, () => ({ ...NO_BACKLOG }));
  // The lane that is due first comes first, so the lanes that are left out change only the count.
  const parts =
    siteWalks(sites)?.map((walk) => ({ walk, queue: undefined })) ??
    lanes
      .toSorted((a, b) => a.runAt - b.runAt)
      .map((lane) => ({ walk: laneWalk(lane), queue: lane.queue }));

  for (const { walk, queue } of parts) {
    const counted = queue === undefined ? NO_BACKLOG : of(queue);
    if (counted.isCapped && !sites) continue;
    const limit = max - counted.waiting + 1;
    const first = sql.table(QUEUE).modify(walk).orderBy(WAITING_ORDER).limit(limit);
    const columns = sites ? ['queue', 'site'] : ['queue'];
    const groups: Group[] = await sql
      .table(QUEUE)
      .from(first.select(...columns, 'run_at').as('part'))
      .select(columns)
      .count({ jobs: '*' })
      .min({ first_run_at: 'run_at' })
      .groupBy(columns);

    const isCapped = groups.reduce((sum, group) => sum + Number(group.jobs), 0) === limit;
    // What lies beyond the end of a site's walk may be in any queue.
    const unfinished = queue === undefined ? lanes.map((lane) => lane.queue) : [queue];
    if (isCapped) for (const name of unfinished) of(name).isCapped = true;
    for (const group of groups.filter(({ site }) => isListed(sites, site))) {
      const backlog = of(group.queue);
      backlog.waiting = Math.min(max, backlog.waiting + Number(group.jobs));
      backlog.firstRunAt = Math.min(backlog.firstRunAt ?? Infinity, Number(group.first_run_at));
    }
  }
  return backlogs;
}
