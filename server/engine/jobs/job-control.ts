import * as claims from '../../store/claims';
import * as counts from '../../store/counts';
import * as queue from '../../store/queue';
import * as queueStates from '../../store/queue-states';
import * as records from '../../store/records';
import type { Session } from '../../store/session';
import * as tasks from '../../store/tasks';
import { InputError } from '../input-error';
import type { Surroundings } from '../surroundings';
import { takeTurn } from '../tasks/turns';
import { locate } from './job-reader';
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

  /** Puts an unsuccessful job back, under its id, with a fresh allowance of attempts. */
  retry(id: string): Promise<void> {
    const { database, clock, signals } = this.around;
    return database.transaction(async (sql) => {
      const record = await records.find(sql, id);
      if (!record || record.state === 'succeeded' || !(await records.remove(sql, id))) {
        const state = (await locate(sql, id))?.state ?? 'unknown';
        throw InputError.at(
          ['id'],
          `Only a failed, cancelled or skipped job can be retried, and this one is ${state}`,
        );
      }
      const { attempts, state, finishedAt } = record;
      const notes = {
        ...notesOf(record.job),
        attempts,
        attemptsBeforeRetry: attempts,
        crashes: undefined,
      };
      const { job } = returned({ ...record.job, runAt: clock.now() }, notes);
      const isRun = job.taskId !== null && !notes.event;
      if (isRun && (await tasks.lock(sql, { documentId: job.taskId! }))) await takeTurn(sql, job);
      else await queue.add(sql, [job]);
      await counts.add(sql, [{ ...job, state, minuteAt: counts.minuteOf(finishedAt), jobs: -1 }]);
      signals.afterCommit(sql, 'jobs');
    });
  }

  setPaused(name: string, paused: boolean, onCommit: () => void): Promise<void> {
    return this.around.database.run(async (sql) => {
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
    const found = await claims.holding(sql, id);
    const claim = found && (await claims.lock(sql, found.id, 'wait'));
    if (!claim?.openJobs.some((job) => job.id === id)) return false;
    if (!claim.cancelled.includes(id)) {
      await claims.update(sql, claim.id, { cancelled: `${claim.cancelled}${id} ` });
    }
    this.around.signals.afterCommit(sql, 'claims');
    return true;
  }
}
