import { v7 as uuid } from 'uuid';
import * as claims from '../../store/claims';
import * as counts from '../../store/counts';
import * as heldJobs from '../../store/held-jobs';
import * as queue from '../../store/queue';
import * as queueStates from '../../store/queue-states';
import { type JobQuery, lockFound } from '../../store/reading/job-query';
import { recordsAt } from '../../store/reading/record-search';
import { Walker } from '../../store/reading/search';
import { waitingJobs, waitingSearch } from '../../store/reading/waiting-search';
import * as records from '../../store/records';
import type { Session } from '../../store/session';
import type { StoredJob } from '../../store/stored-job';
import { QUEUE, RECORDS } from '../../store/tables';
import * as tasks from '../../store/tasks';
import { InputError } from '../input-error';
import type { Surroundings } from '../surroundings';
import { takeTurn } from '../tasks/turns';
import { claimedJobs, locate } from './job-reader';
import type { Ledger } from './ledger';
import { cancelled, returned } from './moves';
import { notesOf } from './notes';

/** Changes to jobs and queues that hold on every instance. */
export class JobControl {
  constructor(
    private readonly around: Surroundings,
    private readonly ledger: Ledger,
  ) {}

  /** False if the job has ended already. A running job ends once its worker has seen this. */
  cancel(id: string): Promise<boolean> {
    return this.around.database.transaction(async (sql) => {
      // Twice, because a retry can take the job back to the queue between the two looks.
      for (let pass = 0; pass < 2; pass++) {
        if ((await this.#cancelWaiting(sql, id)) || (await this.#cancelClaimed(sql, id)))
          return true;
      }
      return false;
    });
  }

  /** Cancels the first waiting jobs that match and were made by a time, and tells how many. */
  cancelWaiting(
    query: JobQuery,
    madeBy: number,
    limit: number,
  ): Promise<{ count: number; hasMore: boolean }> {
    return this.around.database.transaction(async (sql) => {
      const search = await waitingSearch(sql, query);
      search.sieve.id = (rows) => void rows.where('id', '<', firstIdAfter(madeBy));
      const found = await new Walker(sql, search).ids<string>({ offset: 0, limit });
      const ids = await lockFound(sql, QUEUE, found);
      const now = this.around.clock.now();
      const endings = (await waitingJobs(sql, ids)).map((job) => cancelled(job, now));
      await sql.deleteByIds(QUEUE, ids);
      await this.ledger.post(sql, endings);
      return { count: ids.length, hasMore: found.length === limit };
    });
  }

  cancelRunning(query: JobQuery): Promise<number> {
    return this.around.database.transaction(async (sql) => {
      let count = 0;
      for (const [{ id }, group] of Map.groupBy(
        await claimedJobs(sql, query),
        (each) => each.claim,
      )) {
        count += await this.#askToCancel(
          sql,
          id,
          group.map(({ job }) => job.id),
        );
      }
      return count;
    });
  }

  /** Puts an unsuccessful job back, under its id, with a fresh allowance of attempts. */
  retry(id: string): Promise<void> {
    return this.around.database.transaction(async (sql) => {
      const record = await records.find(sql, id);
      if (!record || record.state === 'succeeded' || !(await records.remove(sql, id))) {
        const state = (await locate(sql, id))?.state ?? 'unknown';
        throw InputError.at(
          ['id'],
          `Only a failed, cancelled or skipped job can be retried, and this one is ${state}`,
        );
      }
      await this.#putBack(sql, [record]);
    });
  }

  /** Retries the jobs of those records that no one else has retried, and tells how many. */
  retryRows(rowIds: number[]): Promise<number> {
    return this.around.database.transaction(async (sql) => {
      const locked = await lockFound(sql, RECORDS, rowIds);
      const taken = await recordsAt(sql, locked);
      await records.removeRows(sql, locked);
      await this.#putBack(sql, taken.toReversed());
      return taken.length;
    });
  }

  setPaused(name: string, paused: boolean, onCommit: () => void): Promise<void> {
    return this.around.database.run(async (sql) => {
      if (!paused && (await heldJobs.twinNames(sql)).has(name)) {
        throw InputError.at(['queue'], 'Its jobs came from another installation: release them');
      }
      await queueStates.setPaused(sql, name, paused);
      sql.afterCommit(onCommit);
      this.around.signals.afterCommit(sql, 'jobs');
    });
  }

  async #cancelWaiting(sql: Session, id: string): Promise<boolean> {
    const [job] = await queue.take(sql, { id }, 1);
    if (job) await this.ledger.post(sql, [cancelled(job, this.around.clock.now())]);
    return job !== undefined;
  }

  async #cancelClaimed(sql: Session, id: string): Promise<boolean> {
    const claim = await claims.holding(sql, id);
    return claim !== undefined && (await this.#askToCancel(sql, claim.id, [id])) > 0;
  }

  /** Tells how many of the jobs were still open. */
  async #askToCancel(sql: Session, claimId: string, ids: string[]): Promise<number> {
    const claim = await claims.lock(sql, claimId, 'wait');
    const open = new Set(claim?.openJobs.map((job) => job.id)).intersection(new Set(ids));
    if (!claim || open.size === 0) return 0;
    const asked = [...open.difference(new Set(claim.cancelled.split(' ')))].map((id) => `${id} `);
    await claims.update(sql, claim.id, { cancelled: claim.cancelled + asked.join('') });
    this.around.signals.afterCommit(sql, 'claims');
    return open.size;
  }

  async #putBack(sql: Session, taken: records.JobRecord[]): Promise<void> {
    const runAt = this.around.clock.now();
    const plain: StoredJob[] = [];
    for (const { job: ended, attempts } of taken) {
      const notes = {
        ...notesOf(ended),
        attempts,
        attemptsBeforeRetry: attempts,
        crashes: undefined,
      };
      const { job } = returned({ ...ended, runAt }, notes);
      const isRun = job.taskId !== null && !notes.event;
      if (isRun && (await tasks.lock(sql, { documentId: job.taskId! }))) await takeTurn(sql, job);
      else plain.push(job);
    }
    await queue.add(sql, plain);
    await counts.add(
      sql,
      taken.map(({ job, state, finishedAt }) => ({
        ...job,
        state,
        minuteAt: counts.minuteOf(finishedAt),
        jobs: -1,
      })),
    );
    this.around.signals.afterCommit(sql, 'jobs');
  }
}

/** A job's id begins with the time at which it was made. */
function firstIdAfter(time: number): string {
  return uuid({ msecs: time + 1, seq: 0, random: new Uint8Array(16) });
}
