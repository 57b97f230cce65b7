import * as claims from '../../store/claims';
import * as queue from '../../store/queue';
import * as queueStates from '../../store/queue-states';
import { type JobQuery, matchesQuery } from '../../store/reading/job-query';
import { narrowToTime, recordsAt, recordSearch } from '../../store/reading/record-search';
import { type Limits, type Range, runSearch, type Search } from '../../store/reading/search';
import { waitingJobs, waitingSearch } from '../../store/reading/waiting-search';
import * as records from '../../store/records';
import * as reports from '../../store/reports';
import type { Session } from '../../store/session';
import type { JobState, StoredJob } from '../../store/stored-job';
import * as workers from '../../store/workers';
import { type Job, showJob, showRecord, type WaitReason } from './job';
import { liveNotesOf } from './notes';

export interface Page<Item> {
  results: Item[];
  total: number;
  /** Counting stopped at `total`, and there are more. */
  isCapped?: boolean;
  /** Not every job was looked at, so more may match. */
  isPartial?: boolean;
}

export const MAX_TOTAL = 10_000;

/** How much work a list may take. Only `quick` takes no longer as the tables grow. */
const EFFORTS = {
  exact: {},
  thorough: { maxTotal: MAX_TOTAL },
  quick: { maxTotal: MAX_TOTAL, maxWalked: 15_000 },
} satisfies Record<string, Limits>;

type ClaimedJob = { job: StoredJob; claim: claims.Claim };

/** Finds a job in whichever table it lies. */
export async function locate(sql: Session, id: string): Promise<Job | undefined> {
  // Looking the way that jobs move misses only one that moves back meanwhile, for a retry.
  for (let pass = 0; pass < 3; pass++) {
    const [waiting] = await queue.find(sql, [id]);
    if (waiting) return showJob(waiting, 'waiting');
    const claim = await claims.holding(sql, id);
    const job = claim?.openJobs.find((open) => open.id === id);
    if (claim && job) return (await showClaimed(sql, [{ job, claim }]))[0];
    const record = await records.find(sql, id);
    if (record) return showRecord(record);
  }
  return undefined;
}

export async function getJob(sql: Session, id: string, now: number): Promise<Job | null> {
  const job = await locate(sql, id);
  return job ? (await explainWaiting(sql, [job], now))[0]! : null;
}

/** Running jobs, then waiting ones as they fall due, then finished ones, the newest first. */
export async function listJobs(
  sql: Session,
  { state, effort, ...query }: JobQuery & { state?: JobState; effort: keyof typeof EFFORTS },
  { offset, limit }: Range,
  now: number,
): Promise<Page<Job>> {
  const { maxTotal, maxWalked }: Limits = EFFORTS[effort];
  const page = { results: [] as Job[], total: 0, isCapped: false, isPartial: false };
  async function append<Id>(search: Search, read: (ids: Id[]) => Promise<Job[]>): Promise<void> {
    const range = { offset: Math.max(0, offset - page.total), limit: limit - page.results.length };
    const found = await runSearch<Id>(sql, search, range, {
      maxTotal: maxTotal && Math.max(0, maxTotal - page.total),
      maxWalked,
    });
    page.results.push(...(await read(found.ids)));
    page.total += found.total;
    page.isCapped = found.isCapped;
    page.isPartial ||= found.isPartial;
  }

  if (!state || state === 'running') {
    const claimed = await claimedJobs(sql, query);
    page.results = await showClaimed(sql, claimed.slice(offset, offset + limit));
    page.total = claimed.length;
  }
  if (!state || state === 'waiting') {
    await append<string>(await waitingSearch(sql, query), async (ids) =>
      (await waitingJobs(sql, ids)).map((job) => showJob(job, 'waiting')),
    );
  }
  if (state !== 'running' && state !== 'waiting' && !page.isCapped) {
    const search = recordSearch({ ...query, state });
    await append<number>(maxWalked ? await narrowToTime(sql, search, query) : search, async (ids) =>
      (await recordsAt(sql, ids)).map(showRecord),
    );
  }
  return { ...page, results: await explainWaiting(sql, page.results, now) };
}

export async function claimedJobs(sql: Session, query: JobQuery): Promise<ClaimedJob[]> {
  return (await claims.all(sql)).flatMap((claim) =>
    claim.openJobs.filter((job) => matchesQuery(job, query)).map((job) => ({ job, claim })),
  );
}

async function showClaimed(sql: Session, claimed: ClaimedJob[]): Promise<Job[]> {
  if (claimed.length === 0) return [];
  const names = new Map((await workers.all(sql)).map((worker) => [worker.id, worker.name]));
  const jobs: Job[] = [];
  for (const [claim, group] of Map.groupBy(claimed, (each) => each.claim)) {
    const reported = await reports.ofClaim(sql, claim.id);
    const worker = names.get(claim.workerId) ?? null;
    for (const { job } of group) {
      jobs.push({ ...showJob(job, 'running', liveNotesOf(job, reported)), worker });
    }
  }
  return jobs;
}

async function explainWaiting(sql: Session, jobs: Job[], now: number): Promise<Job[]> {
  if (!jobs.some((job) => job.state === 'waiting')) return jobs;
  const paused = await queueStates.pausedNames(sql);
  const live = await workers.standing(sql);
  const reason = (job: Job): WaitReason | null => {
    if (paused.includes(job.queue)) return 'resume';
    if (job.runAt === null) return 'turn';
    if (job.runAt.getTime() > now) return 'time';
    if (!live.some((worker) => worker.queues?.includes(job.queue) ?? true)) return 'worker';
    return live.some((worker) => workers.serves(worker, job)) ? null : 'class';
  };
  return jobs.map((job) => (job.state === 'waiting' ? { ...job, waitsFor: reason(job) } : job));
}
