import * as claims from './claims';
import * as facts from './facts';
import * as queue from './queue';
import type { Session } from './session';
import type { JobState } from './stored-job';
import { CLAIMS, COUNTS } from './tables';

/** How many jobs of one class, in one queue. */
export interface JobGroup {
  queue: string;
  taskClass: string;
  jobs: number;
}

const CHECKED_AT = 'runner:checked-at';

export function noteCheck(sql: Session, now: number): Promise<void> {
  return facts.set(sql, CHECKED_AT, String(now));
}

export async function lastCheckAt(sql: Session): Promise<number | null> {
  const noted = await facts.get(sql, CHECKED_AT);
  return noted === undefined ? null : Number(noted);
}

/** The lanes whose first job could start now. */
export async function dueLanes(sql: Session, now: number): Promise<queue.Lane[]> {
  const { lanes, paused } = await queue.survey(sql);
  return lanes.filter((lane) => lane.runAt <= now && !paused.has(lane.queue));
}

export async function hasClaims(sql: Session): Promise<boolean> {
  return (await sql.table(CLAIMS).first('id')) !== undefined;
}

const withNumber = <Row extends JobGroup>(row: Row): Row => ({ ...row, jobs: Number(row.jobs) });

export async function waitingJobs(
  sql: Session,
  { site, dueBy }: { site?: string | null; dueBy?: number },
): Promise<JobGroup[]> {
  const waiting = queue.matching(sql, { site });
  if (dueBy !== undefined) waiting.where('run_at', '<=', dueBy);
  const rows: JobGroup[] = await waiting
    .groupBy('queue', 'task_class')
    .orderBy(['queue', 'task_class'])
    .select('queue', 'task_class as taskClass', sql.raw('count(*) as jobs'));
  return rows.map(withNumber);
}

/** All jobs that there ever were. A class's running jobs come as several groups. */
export async function jobsByState(sql: Session): Promise<(JobGroup & { state: JobState })[]> {
  const waiting = await waitingJobs(sql, {});
  const running = (await claims.all(sql)).flatMap((claim) => claim.openJobs);
  const finished: (JobGroup & { state: JobState })[] = await sql
    .table(COUNTS)
    .groupBy('queue', 'task_class', 'state')
    .select('queue', 'task_class as taskClass', 'state', sql.raw('sum(jobs) as jobs'));
  return [
    ...waiting.map((group) => ({ ...group, state: 'waiting' as const })),
    ...running.map((job) => ({ ...job, jobs: 1, state: 'running' as const })),
    ...finished.map(withNumber),
  ];
}
