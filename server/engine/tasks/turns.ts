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

/** Notes each task's last run and lets its next in line go. `spent` tasks are to be deleted. */
export async function endTurns(
  sql: Session,
  endings: Ending[],
  now: number,
): Promise<{ spent: StoredTask[]; hasReleased: boolean }> {
  const endingsByTask = Map.groupBy(endings, (ending) => ending.job.taskId!);
  const taskIds = [...endingsByTask.keys()];
  const locked = await tasks.lockAll(sql, taskIds);

  // A job that was cancelled before it started was no run.
  const runs = endings.filter(
    ({ state, startedAt }) => state !== 'cancelled' || startedAt !== null,
  );
  const lastRuns = runs.map((run) => [run.job.taskId!, toJson(lastRunOf(run))] as const);
  await tasks.setEach(sql, 'last_run', new Map(lastRuns));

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

  const hasSucceeded = (task: StoredTask): boolean =>
    endingsByTask.get(task.documentId)!.some((ending) => ending.state === 'succeeded');
  const spent = locked.filter((task) => task.deleteAfterRun && hasSucceeded(task));
  return { spent, hasReleased: next.length > 0 };
}

function lastRunOf({ job, state, startedAt, finishedAt, error }: Ending): LastRun {
  return {
    jobId: job.id,
    state,
    startedAt,
    finishedAt,
    error: error ? cutText(error.message, 500) : null,
  };
}
