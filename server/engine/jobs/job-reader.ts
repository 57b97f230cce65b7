import type { Knex } from 'knex';
import * as claims from '../../store/claims';
import * as queue from '../../store/queue';
import * as queueStates from '../../store/queue-states';
import * as records from '../../store/records';
import * as reports from '../../store/reports';
import type { Session } from '../../store/session';
import {
  type JobFilter,
  type JobState,
  matchesFilter,
  type StoredJob,
} from '../../store/stored-job';
import * as workers from '../../store/workers';
import { type Job, showJob, showRecord, type WaitReason } from './job';
import { liveNotesOf } from './notes';

export interface Page<Item> {
  results: Item[];
  total: number;
}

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

/** Running jobs, then waiting ones, then finished ones; the newest of each first. */
export async function listJobs(
  sql: Session,
  { state, ...filter }: JobFilter & { state?: JobState },
  { offset, limit }: { offset: number; limit: number },
  now: number,
): Promise<Page<Job>> {
  const page: Page<Job> = { results: [], total: 0 };
  async function append(
    total: number,
    read: (skip: number, take: number) => Promise<Job[]>,
  ): Promise<void> {
    const [skip, take] = [Math.max(0, offset - page.total), limit - page.results.length];
    if (take > 0 && skip < total) page.results.push(...(await read(skip, take)));
    page.total += total;
  }

  if (!state || state === 'running') {
    const claimed = (await claims.all(sql)).flatMap((claim) =>
      claim.openJobs.filter((job) => matchesFilter(job, filter)).map((job) => ({ job, claim })),
    );
    await append(claimed.length, (skip, take) =>
      showClaimed(sql, claimed.slice(skip, skip + take)),
    );
  }
  if (!state || state === 'waiting') {
    await append(await countOf(queue.matching(sql, filter)), async (skip, take) =>
      (await queue.list(sql, filter, skip, take)).map((job) => showJob(job, 'waiting')),
    );
  }
  if (state !== 'running' && state !== 'waiting') {
    const finished = { ...filter, state };
    await append(await countOf(records.matching(sql, finished)), async (skip, take) =>
      (await records.list(sql, finished, skip, take)).map(showRecord),
    );
  }
  // A job that moved on between two of the reads is shown where it came to be.
  const results = [...new Map(page.results.map((job) => [job.id, job])).values()];
  return { results: await explainWaiting(sql, results, now), total: page.total };
}

async function countOf(query: Knex.QueryBuilder): Promise<number> {
  return Number((await query.count({ total: '*' }))[0].total);
}

async function showClaimed(sql: Session, claimed: ClaimedJob[]): Promise<Job[]> {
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
    if (live.length === 0) return 'worker';
    return live.some((worker) => worker.taskClasses.includes(job.taskClass)) ? null : 'class';
  };
  return jobs.map((job) => (job.state === 'waiting' ? { ...job, waitsFor: reason(job) } : job));
}
