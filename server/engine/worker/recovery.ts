import * as claims from '../../store/claims';
import * as reports from '../../store/reports';
import type { StoredJob } from '../../store/stored-job';
import * as workers from '../../store/workers';
import type { Ledger } from '../jobs/ledger';
import * as moves from '../jobs/moves';
import { liveNotesOf } from '../jobs/notes';
import type { Surroundings } from '../surroundings';

/**
 * The first crash casts doubt on every job of the claim, so each commits its start from then on.
 * The second counts only against those that started, and from there they run one at a time.
 */
export const CRASHES_TO_SUSPECT = 2;
const CRASHES_TO_FAIL = 4;

/** Returns the jobs of dead workers to their old places. Any worker may do it. */
export class Recovery {
  constructor(
    private readonly around: Surroundings,
    private readonly ledger: Ledger,
  ) {}

  async recover(expiredWorkerIds: string[]): Promise<void> {
    const { database, logger } = this.around;
    for (const id of expiredWorkerIds)
      await database.run((sql) => workers.removeIfExpired(sql, id));
    let jobs = 0;
    for (const id of await database.run(claims.idsWithoutWorker)) {
      jobs += await this.#dissolve(id, (job, reported) => this.#afterCrash(job, reported));
    }
    if (jobs > 0) logger.warn(`A worker stopped answering: recovered ${jobs} of its jobs.`);
  }

  /** For a claim that was committed although its worker saw an error, and so never started. */
  async undo(claimId: string): Promise<void> {
    await this.#dissolve(claimId, (job) => moves.returned(job));
  }

  #dissolve(
    claimId: string,
    decide: (job: StoredJob, reported: reports.Report[]) => moves.Move,
  ): Promise<number> {
    return this.around.database.transaction(async (sql) => {
      const claim = await claims.lock(sql, claimId, 'skip');
      if (!claim) return 0;
      const reported = Map.groupBy(await reports.ofClaim(sql, claimId), (report) => report.jobId);
      const decided = claim.openJobs.map((job) => {
        const move = decide(job, reported.get(job.id) ?? []);
        const isCancelled = move.state === 'waiting' && claim.cancelled.includes(job.id);
        return isCancelled ? moves.cancelled(move.job, this.around.clock.now()) : move;
      });
      await claims.remove(sql, [claimId]);
      await this.ledger.post(sql, decided);
      return decided.length;
    });
  }

  #afterCrash(job: StoredJob, reported: reports.Report[]): moves.Move {
    const now = this.around.clock.now();
    const { startedAt = null, mustNotRepeat, ...notes } = liveNotesOf(job, reported);
    if (mustNotRepeat) return { ...moves.failed(job, notes, moves.INTERRUPTED, now), startedAt };
    if (startedAt === null) return moves.returned(job, { ...notes, crashes: notes.crashes ?? 1 });

    const crashes = (notes.crashes ?? 0) + 1;
    if (crashes < CRASHES_TO_FAIL) {
      return moves.returned(job, {
        ...moves.withLogLine(notes, 'Its worker died; it will run again.', now),
        crashes,
      });
    }
    const message = `Its worker died ${crashes} times while it ran: it may be what kills the process.`;
    return { ...moves.failed(job, notes, { message, stack: null }, now), startedAt };
  }
}
