import * as queue from '../../store/queue';
import * as queueStates from '../../store/queue-states';
import type { Session } from '../../store/session';
import type { StoredJob } from '../../store/stored-job';
import type { StoredTask } from '../../store/stored-task';
import * as tasks from '../../store/tasks';
import * as turns from '../../store/turns';
import * as workers from '../../store/workers';
import type { Registry } from '../classes/registry';
import { InputError, UnknownTaskError } from '../input-error';
import { describeError } from '../jobs/describe-error';
import type { Ledger } from '../jobs/ledger';
import { ended, type Ending, failed, withLogLine } from '../jobs/moves';
import { URGENT, jobOfTask } from '../jobs/new-job';
import type { Surroundings } from '../surroundings';
import { dueRuns } from './due-runs';
import { timingAfterExecute } from './timing';
import { takeTurn } from './turns';

const TASKS_AT_ONCE = 250;

/** A run that is later than this was missed, even if a worker was alive. */
const LATE_MS = 60_000;

/** Turns the occurrences of tasks into jobs. The lock on a task's row makes that happen once. */
export class Scheduler {
  constructor(
    private readonly around: Surroundings,
    private readonly registry: Registry,
    private readonly ledger: Ledger,
  ) {}

  /** Makes the jobs for all that is due now, and gives how many went into each queue. */
  async fireDue(site?: string | null): Promise<Map<string, number>> {
    const now = this.around.clock.now();
    const jobsByQueue = new Map<string, number>();
    for (;;) {
      const { jobs, isMoreDue } = await this.around.database.transaction((sql) =>
        this.#fireSome(sql, now, site),
      );
      for (const job of jobs) jobsByQueue.set(job.queue, (jobsByQueue.get(job.queue) ?? 0) + 1);
      if (!isMoreDue) return jobsByQueue;
      await new Promise(setImmediate);
    }
  }

  async execute(sql: Session, documentId: string): Promise<StoredJob> {
    const task = await tasks.lock(sql, { documentId });
    if (!task) throw new UnknownTaskError(documentId);
    if (task.held)
      throw InputError.at([], 'This task came from another installation: release it first');
    const now = this.around.clock.now();
    const job = { ...jobOfTask(task, this.registry, now), priority: URGENT };
    if (await queueStates.isPaused(sql, job.queue)) {
      throw InputError.at([], `The queue "${job.queue}" is paused: resume it first`);
    }
    // What it waits for must not wait behind a backlog either.
    const ahead = (await takeTurn(sql, job)).map((turn) => turn.id);
    if (ahead.length > 0) await queue.update(sql, ahead, { priority: URGENT });
    await tasks.save(sql, { ...task, ...timingAfterExecute(task, now) });
    this.around.signals.afterCommit(sql, 'jobs');
    return job;
  }

  async #fireSome(
    sql: Session,
    now: number,
    site: string | null | undefined,
  ): Promise<{ jobs: StoredJob[]; isMoreDue: boolean }> {
    const due = await tasks.lockDue(sql, now, site, TASKS_AT_ONCE);
    if (due.length === 0) return { jobs: [], isMoreDue: false };
    const taskIds = due.map((task) => task.documentId);
    const busy = new Set((await turns.ofTasks(sql, taskIds)).map((turn) => turn.taskId));
    const times = { now, missedBefore: await missedBefore(sql, due, now) };

    const jobs: StoredJob[] = [];
    const endings: Ending[] = [];
    const nextRunAts = new Map<string, number | null>();
    for (const task of due) {
      try {
        const plan = dueRuns(task, { ...times, isBusy: busy.has(task.documentId) });
        nextRunAts.set(task.documentId, plan.nextRunAt);
        for (const { scheduledAt, start } of plan.runs) {
          const runAt = start === 'after-previous-run' ? queue.AFTER_PREVIOUS_RUN : scheduledAt;
          const job = jobOfTask(task, this.registry, runAt, { scheduledAt });
          if (typeof start === 'string') jobs.push(job);
          else
            endings.push(
              ended(job, withLogLine({ scheduledAt }, start.skippedBecause, now), 'skipped', now),
            );
        }
      } catch (error) {
        // One row that was damaged behind our back must not stop all the other tasks.
        const message = `The task's schedule cannot be read: ${describeError(error).message}`;
        nextRunAts.set(task.documentId, null);
        endings.push(
          failed(jobOfTask(task, this.registry, now), {}, { message, stack: null }, now),
        );
      }
    }

    await tasks.setEach(sql, 'next_run_at', nextRunAts);
    await turns.add(
      sql,
      jobs.filter((job) => job.runAt !== queue.AFTER_PREVIOUS_RUN),
    );
    await queue.add(sql, jobs);
    await this.ledger.post(sql, endings);
    this.around.signals.afterCommit(sql, 'jobs');
    const isBehind = nextRunAts.values().some((time) => time !== null && time <= now);
    return { jobs, isMoreDue: isBehind || due.length === TASKS_AT_ONCE };
  }
}

/** An occurrence before this time came while no one was looking. */
export async function missedBefore(sql: Session, due: StoredTask[], now: number): Promise<number> {
  if (due.every((task) => task.missed === 'once')) return now - LATE_MS;
  const starts = (await workers.standing(sql)).map((worker) => worker.startedAt);
  return Math.max(now - LATE_MS, starts.length > 0 ? Math.min(...starts) : -Infinity);
}
