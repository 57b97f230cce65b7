import type { Range } from '../../store/reading/search';
import type { SiteList } from '../../store/reading/site-list';
import { searchTasks } from '../../store/reading/task-search';
import type { Session } from '../../store/session';
import type { StoredTask } from '../../store/stored-task';
import { nextOccurrence } from '../tasks/timing';
import { type Period, PERIODS } from './activity';

/** A run; or, with `until`, the first of several that follow closely on each other. */
export interface Mark {
  at: Date;
  until: Date | null;
}

export interface Timeline {
  from: Date;
  to: Date;
  /** Those that run first, each with a mark for every step of the period in which it runs. */
  tasks: { documentId: string; name: string; site: string | null; runs: Mark[] }[];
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

  function runsOf(task: StoredTask): Mark[] {
    const marks: Mark[] = [];
    for (let run = task.nextRunAt; run !== null && run <= to;) {
      const shownAt = Math.max(run, now);
      const stepEnd = shownAt - (shownAt % stepMs) + stepMs;
      const next = nextOccurrence(task, shownAt);
      const isCrowded = next !== null && next < stepEnd;
      marks.push({ at: new Date(run), until: isCrowded ? new Date(Math.min(stepEnd, to)) : null });
      run = isCrowded ? nextOccurrence(task, stepEnd - 1) : next;
    }
    return marks;
  }

  const tasks = results.map((task) => {
    const { documentId, name, site } = task;
    return { documentId, name, site, runs: runsOf(task) };
  });
  return { from: new Date(now), to: new Date(to), tasks, total };
}
