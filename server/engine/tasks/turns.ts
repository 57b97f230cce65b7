import * as queue from '../../store/queue';
import type { Session } from '../../store/session';
import type { StoredJob } from '../../store/stored-job';
import type { LastRun, StoredTask } from '../../store/stored-task';
import * as tasks from '../../store/tasks';
import * as turns from '../../store/turns';
import { cutText } from '../jobs/cut';
import type { Ending } from '../jobs/moves';
import { toJson } from '../json';

/** Queues a run of a locked task: at once, or to follow the runs that are under way. */
export async function takeTurn(sql: Session, job: StoredJob): Promise<turns.Turn[]> {
  const underWay = await turns.ofTasks(sql, [job.taskId!]);
  if (underWay.length === 0) await turns.add(sql, [job]);
  await queue.add(sql, [underWay.length === 0 ? job : { ...job, runAt: queue.AFTER_PREVIOUS_RUN }]);
  return underWay;
}

/** An ending, with its task as it was before. */
export interface TaskRun {
  task: StoredTask;
  ending: Ending;
}

const EARLIER_RUNS = 9;

/** Notes each task's last run and lets its next in line go. */
export async function endTurns(
  sql: Session,
  endings: Ending[],
  now: number,
): Promise<{ runs: TaskRun[]; hasReleased: boolean }> {
  const endingsByTask = Map.groupBy(endings, (ending) => ending.job.taskId!);
  const taskIds = [...endingsByTask.keys()];
  const runs: TaskRun[] = [];
  const lastRuns = new Map<string, string>();
  for (let task of await tasks.lockAll(sql, taskIds)) {
    for (const ending of endingsByTask.get(task.documentId)!) {
      // A job that was cancelled before it started was no run.
      if (ending.state === 'cancelled' && ending.startedAt === null) continue;
      runs.push({ task, ending });
      task = { ...task, lastRun: lastRunOf(ending, task.lastRun) };
      lastRuns.set(task.documentId, toJson(task.lastRun));
    }
  }
  await tasks.setEach(sql, 'last_run', lastRuns);

  const jobIds = endings.map((ending) => ending.job.id);
  await turns.remove(sql, jobIds);
  const next = await turns.next(sql, taskIds);
  if (next.length > 0) {
    await turns.add(sql, next);
    await queue.update(
      sql,
      next.map((turn) => turn.id),
      { runAt: now },
    );
  }
  return { runs, hasReleased: next.length > 0 };
}

function lastRunOf(ending: Ending, before: LastRun | null): LastRun {
  const { job, state, startedAt, finishedAt, error } = ending;
  return {
    jobId: job.id,
    state,
    startedAt,
    finishedAt,
    error: error ? cutText(error.message, 500) : null,
    earlier: before ? [before.state, ...before.earlier].slice(0, EARLIER_RUNS) : [],
  };
}
