import type { Session } from '../session';
import { matchesFilter, type StoredJob } from '../stored-job';
import { MAX_WALKS, type Condition } from './search';
import { isListed, type SiteList, whereSites } from './site-list';

/** Which jobs to find, apart from their state. */
export interface JobQuery {
  queue?: string;
  taskClass?: string;
  taskId?: string;
  sites?: SiteList;
  /** On when a finished job ended, and on when any other is due. Both ends count. */
  from?: number;
  to?: number;
}

export function matchesQuery(job: StoredJob, query: JobQuery): boolean {
  const { sites, from = -Infinity, to = Infinity } = query;
  const isInTime = job.runAt >= from && job.runAt <= to;
  return isInTime && isListed(sites, job.site) && matchesFilter(job, query);
}

export const equal =
  (columns: Record<string, string | number>): Condition =>
  (query) =>
    void query.where(columns);

export const between =
  (column: string, from: number | undefined, to: number | undefined): Condition =>
  (query) => {
    if (from !== undefined) query.where(column, '>=', from);
    if (to !== undefined) query.where(column, '<=', to);
  };

export const both =
  (one: Condition, other: Condition): Condition =>
  (query) =>
    void query.modify(one).modify(other);

/** A condition for each part of the query but its time, by column. */
export function sieveOf({ queue, taskClass, taskId, sites }: JobQuery): Record<string, Condition> {
  return {
    ...(queue !== undefined && { queue: equal({ queue }) }),
    ...(taskClass !== undefined && { task_class: equal({ task_class: taskClass }) }),
    ...(taskId !== undefined && { task_id: equal({ task_id: taskId }) }),
    ...(sites && { site: (query) => void whereSites(query, sites) }),
  };
}

/** Only the jobs that have a site are in the index on sites. */
export function siteWalks(sites: SiteList): Condition[] | undefined {
  if (!sites || sites.includes(null) || sites.length > MAX_WALKS) return undefined;
  return sites.map((site) => equal({ site: site! }));
}

/** Locks those of the rows that are still there, and gives their ids. */
export async function lockFound<Id extends string | number>(
  sql: Session,
  table: string,
  ids: Id[],
): Promise<Id[]> {
  const rows = sql.table(table).whereIn('id', ids).orderBy('id').select('id');
  return (await sql.dialect.lockRows(rows, 'wait')).map((row: { id: Id }) => row.id);
}
