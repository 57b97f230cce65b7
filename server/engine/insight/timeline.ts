import type { Range } from '../../store/reading/search';
import type { SiteList } from '../../store/reading/site-list';
import { searchTasks } from '../../store/reading/task-search';
import type { Session } from '../../store/session';
import type { StoredTask } from '../../store/stored-task';
import { nextOccurrence } from '../tasks/timing';
import { type Period, PERIODS } from './activity';

export interface Timeline {
  from: Date;
  to: Date;
  /** Those that run first, each with its first run in every step of the period that has one. */
  tasks: { documentId: string; name: string; site: string | null; runs: Date[] }[];
  /** How many tasks run within the period. */
  total: number;
}

export async function readTimeline(
  sql: Session,
  sites: SiteList,
  period: Period,
  range: Range,
  now: number,
): Promise<Timeline> {
  const { steps, stepMs } = PERIODS[period];
  const to = now + steps * stepMs;
  const { results, total } = await searchTasks(
    sql,
    { sites, status: 'scheduled', runsBy: to, sort: 'nextRunAt', direction: 'asc' },
    range,
    now,
  );

  function runsOf(task: StoredTask): Date[] {
    const runs: Date[] = [];
    for (let run = task.nextRunAt; run !== null && run <= to;) {
      runs.push(new Date(run));
      const shownAt = Math.max(run, now);
      run = nextOccurrence(task, shownAt - (shownAt % stepMs) + stepMs - 1);
    }
    return runs;
  }

  const tasks = results.map((task) => {
    const { documentId, name, site } = task;
    return { documentId, name, site, runs: runsOf(task) };
  });
  return { from: new Date(now), to: new Date(to), tasks, total };
}
