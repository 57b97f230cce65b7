import * as records from '../records';
import type { Session } from '../session';
import type { FinalState } from '../stored-job';
import { RECORDS } from '../tables';
import { between, both, equal, type JobQuery, sieveOf, siteWalks } from './job-query';
import type { Condition, Search } from './search';

export type RecordQuery = JobQuery & { state?: FinalState };

/** A record is written a moment after its job ends, so row ids follow time only roughly. */
const DISORDER_MS = 60_000;
const CLOSE_ENOUGH_ROWS = 1000;

/** Finished jobs, the newest first. */
export function recordSearch(query: RecordQuery): Search {
  const { state, from, to } = query;
  const sieve = {
    ...sieveOf(query),
    ...(state && { state: equal({ state }) }),
    ...((from ?? to) !== undefined && { finished_at: between('finished_at', from, to) }),
  };
  const [column, walks] = chooseIndex(query);
  const rest = Object.fromEntries(Object.entries(sieve).filter(([name]) => name !== column));
  // With one state named outright, PostgreSQL would walk all records by id instead.
  const order = column === 'state' ? ['state', 'id'] : ['id'];
  return { table: RECORDS, order, direction: 'desc', walks, sieve: rest };
}

function chooseIndex({ taskId, state, sites }: RecordQuery): [column: string, Condition[]] {
  if (taskId !== undefined) return ['task_id', [equal({ task_id: taskId })]];
  if (state && state !== 'succeeded') {
    const walk: Condition = (query) =>
      void query.whereBetween('state', [state, state]).modify(records.useStateIndex);
    return ['state', [walk]];
  }
  const bySite = siteWalks(sites);
  return bySite ? ['site', bySite] : ['id', [() => {}]];
}

/** Keeps a search to the row ids of its time range, since time has no index. */
export async function narrowToTime(
  sql: Session,
  search: Search,
  { from, to }: JobQuery,
): Promise<Search> {
  const first = from === undefined ? undefined : (await rowIdsAround(sql, from - DISORDER_MS))[0];
  const last = to === undefined ? undefined : (await rowIdsAround(sql, to + DISORDER_MS))[1];
  return { ...search, walks: search.walks.map((walk) => both(walk, between('id', first, last))) };
}

async function rowIdsAround(sql: Session, time: number): Promise<[before: number, after: number]> {
  let [before, after] = [0, await records.newestRowId(sql)];
  while (after - before > CLOSE_ENOUGH_ROWS) {
    const middle = Math.floor((before + after) / 2);
    const next = sql.table(RECORDS).where('id', '>=', middle).orderBy('id');
    const row = await next.first('id', 'finished_at');
    if (row && Number(row.finished_at) < time) before = row.id;
    else after = middle;
  }
  return [before, after];
}

/** The newest first. */
export async function recordsAt(
  sql: Session,
  rowIds: number[],
): Promise<(records.JobRecord & { rowId: number })[]> {
  if (rowIds.length === 0) return [];
  const rows = await sql.table(RECORDS).whereIn('id', rowIds).orderBy('id', 'desc');
  return rows.map((row: Parameters<typeof records.toRecord>[0] & { id: number }) => ({
    ...records.toRecord(row),
    rowId: row.id,
  }));
}
