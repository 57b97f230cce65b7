export const FINAL_STATES = ['succeeded', 'failed', 'cancelled', 'skipped'] as const;
export const JOB_STATES = ['waiting', 'running', ...FINAL_STATES] as const;
export type FinalState = (typeof FINAL_STATES)[number];
export type JobState = (typeof JOB_STATES)[number];

/** An unfinished job. Its JSON stays text, so that moving it between tables parses nothing. */
export interface StoredJob {
  id: string;
  queue: string;
  taskClass: string;
  priority: number;
  runAt: number;
  site: string | null;
  taskId: string | null;
  params: string;
  /** All that only some jobs have: their event, earlier attempts, log and so on. */
  notes: string | null;
}

export interface JobFilter {
  queue?: string;
  taskClass?: string;
  /** `null` is Global. */
  site?: string | null;
  taskId?: string;
}

export function matchesFilter(job: StoredJob, filter: JobFilter): boolean {
  return (['queue', 'taskClass', 'site', 'taskId'] as const).every(
    (field) => filter[field] === undefined || filter[field] === job[field],
  );
}

export function filterColumns(filter: JobFilter): Record<string, string | null> {
  const { queue, taskClass: task_class, site, taskId: task_id } = filter;
  const columns = Object.entries({ queue, task_class, site, task_id });
  return Object.fromEntries(columns.filter(([, value]) => value !== undefined)) as Record<
    string,
    string | null
  >;
}

export function firstInFirstOut(a: Pick<StoredJob, 'id' | 'runAt'>, b: typeof a): number {
  return a.runAt - b.runAt || (a.id < b.id ? -1 : 1);
}
