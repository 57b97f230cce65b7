import { setTimeout as sleep } from 'node:timers/promises';
import * as claims from '../../store/claims';
import * as reports from '../../store/reports';
import type { Session } from '../../store/session';
import { detach } from '../detach';
import type { Ledger } from '../jobs/ledger';
import { cancelled, type Move } from '../jobs/moves';
import type { LiveNotes } from '../jobs/notes';
import type { Surroundings } from '../surroundings';
import type { HeldClaim } from './held-claim';
import type { Pace } from './pace';
import type { Run } from './run';

export interface SettlerHost {
  pace: Pace;
  /** The claim is gone from the database: all settled, or recovered by another worker. */
  onClaimGone(claim: HeldClaim): void;
  onWritten(): void;
}

/** A run's outcome or, without a move, its start. */
interface Entry {
  run: Run;
  move?: Move;
  onWritten?: () => void;
}

const AFTER_ERROR_MS = 500;
/** Outcomes that trickle in would cost a transaction for every few, so they wait for more. */
const TRICKLE = { entries: 40, gatherMs: 40 };

/**
 * Commits starts and outcomes: at once when idle, gathered while a write is under way. Each write
 * locks its claims and reads what they have settled, so it is safe to repeat, and writes nothing
 * for a claim that was recovered.
 */
export class Settler {
  #entries: Entry[] = [];
  #isWriting = false;
  #isAbandoned = false;

  constructor(
    private readonly around: Surroundings,
    private readonly ledger: Ledger,
    private readonly host: SettlerHost,
  ) {}

  get isOverloaded(): boolean {
    return this.#entries.length > 2 * this.#entriesAtOnce;
  }

  get #entriesAtOnce(): number {
    return 2 * this.host.pace.jobsAtOnce;
  }

  /** A start cannot wait: its job is waiting for it. */
  get #isTrickle(): boolean {
    const { length } = this.#entries;
    return length > 0 && length < TRICKLE.entries && this.#entries.every(({ move }) => move);
  }

  add(run: Run, move?: Move): void {
    this.#entries.push({ run, move, onWritten: undefined });
    if (!this.#isWriting) void detach(() => this.#writeAll());
  }

  /** Calls back once all that was added so far, which must be something, is committed. */
  whenWritten(callback: () => void): void {
    this.#entries.at(-1)!.onWritten = callback;
  }

  /** Stops trying. Recovery will run again what was not written. */
  abandon(): void {
    this.#isAbandoned = true;
  }

  async #writeAll(): Promise<void> {
    this.#isWriting = true;
    while (this.#entries.length > 0 && !this.#isAbandoned) {
      await new Promise(setImmediate);
      const entries = this.#entries.slice(0, this.#entriesAtOnce);
      try {
        const gone = await this.around.database.transaction((sql) => this.#write(sql, entries));
        this.#entries.splice(0, entries.length);
        for (const claim of gone) this.host.onClaimGone(claim);
        for (const { run, move, onWritten } of entries) {
          if (move) run.isSettled = true;
          else run.startCommit = 'done';
          onWritten?.();
        }
        this.host.onWritten();
        if (this.#isTrickle) await sleep(TRICKLE.gatherMs);
      } catch (error) {
        this.around.troubles.report('record the outcome of jobs', error);
        await sleep(AFTER_ERROR_MS);
      }
    }
    this.#isWriting = false;
  }

  async #write(sql: Session, entries: Entry[]): Promise<HeldClaim[]> {
    const entriesByClaim = Map.groupBy(entries, (entry) => entry.run.claim);
    const claimIds = [...entriesByClaim.keys()].map((claim) => claim.id);
    const statuses = await claims.lockStatuses(sql, claimIds);
    const now = this.around.clock.now();
    const moves: Move[] = [];
    const starts: reports.Report[] = [];
    const gone: HeldClaim[] = [];

    for (const [claim, own] of entriesByClaim) {
      const status = statuses.find(({ id }) => id === claim.id);
      if (!status) {
        gone.push(claim);
        continue;
      }
      const settled = new claims.SettledMarks(status.settled, claim.runs.length);
      for (const { run, move } of own) {
        if (!move) starts.push(startReport(run, now));
        else if (settled.mark(run.position)) {
          const isCancelled = move.state === 'waiting' && status.cancelled.includes(run.job.id);
          moves.push(isCancelled ? cancelled(move.job, now) : move);
        }
      }
      if (settled.isComplete) gone.push(claim);
      else await claims.update(sql, claim.id, { settled: settled.toString() });
    }

    await claims.remove(
      sql,
      gone.map((claim) => claim.id),
    );
    await reports.save(sql, starts);
    await this.ledger.post(sql, moves);
    return gone;
  }
}

function startReport(run: Run, startedAt: number): reports.Report {
  const content: LiveNotes = { startedAt, mustNotRepeat: run.taskClass.maxAttempts === 1 };
  return {
    claimId: run.claim.id,
    jobId: run.job.id,
    kind: 'start',
    content: JSON.stringify(content),
  };
}
