import * as claims from '../../store/claims';
import * as reports from '../../store/reports';
import type { SideConnection } from '../../store/side-connection';
import { Chore } from '../chore';
import type { LiveNotes } from '../jobs/notes';
import { toJson } from '../json';
import type { Surroundings } from '../surroundings';
import type { Recovery } from './recovery';
import type { Workload } from './workload';

export interface AttendantHost {
  workerId: string;
  /** The longest that a request to cancel may go unseen. */
  intervalMs: number;
  leaseMs: number;
  /** The claims that are being taken. */
  pendingClaimIds(): string[];
}

const TICK_MS = 250;

/** Looks after the jobs that stay a while: reports their log and progress, and hears cancels. */
export class Attendant {
  readonly #reporting: Chore;
  readonly #reviewing: Chore;
  #timer: NodeJS.Timeout | undefined;
  #reviewedAt = performance.now();
  #doubtUntil = -Infinity;
  #isClosed = false;

  constructor(
    private readonly around: Surroundings,
    private readonly connection: SideConnection,
    private readonly workload: Workload,
    private readonly recovery: Recovery,
    private readonly host: AttendantHost,
  ) {
    this.#reporting = new Chore(around.troubles, 'save the log and progress of running jobs');
    this.#reviewing = new Chore(around.troubles, 'look for cancelled jobs');
  }

  /** Ticks for as long as the worker holds a claim. */
  attend(): void {
    if (this.#isClosed) return;
    this.#timer ??= setTimeout(() => this.#tick(), Math.min(TICK_MS, this.host.intervalMs));
  }

  /** A claim that failed may exist all the same, and is looked for for a while. */
  doubt(): void {
    this.#doubtUntil = performance.now() + 2 * this.host.leaseMs;
    this.attend();
  }

  reviewClaims(): void {
    if (!this.#isClosed) this.#reviewing.request(() => this.#review());
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    await Promise.all([this.#reporting.finished(), this.#reviewing.finished()]);
  }

  #tick(): void {
    this.#timer = undefined;
    const now = performance.now();
    if (this.workload.claims.size === 0 && now > this.#doubtUntil) return;
    // A claim that is under way would overtake what went back.
    if (this.host.pendingClaimIds().length === 0) this.workload.giveBackStale();
    this.#reporting.request(() => this.#report());
    if (now - this.#reviewedAt + TICK_MS >= this.host.intervalMs) this.reviewClaims();
    this.attend();
  }

  async #report(): Promise<void> {
    const startedBefore = this.around.clock.now() - TICK_MS / 2;
    const runs = this.workload.running.filter(
      (run) => run.startedAt! < startedBefore && run.journal.isUnreported,
    );
    if (runs.length === 0) return;
    const unsaved = runs.map(({ claim, job, journal, startedAt }): reports.Report => {
      journal.isUnreported = false;
      const content: LiveNotes = { startedAt: startedAt!, ...journal.told };
      return { claimId: claim.id, jobId: job.id, kind: 'progress', content: toJson(content) };
    });
    try {
      await this.around.database.run((sql) => reports.save(sql, unsaved));
    } catch (error) {
      for (const run of runs) run.journal.isUnreported = true;
      throw error;
    }
  }

  async #review(): Promise<void> {
    this.#reviewedAt = performance.now();
    try {
      const stored = await this.connection.run((sql) =>
        claims.statusesOfWorker(sql, this.host.workerId),
      );
      const strays = stored.filter(
        ({ id }) => !this.workload.claims.has(id) && !this.host.pendingClaimIds().includes(id),
      );
      for (const { id, cancelled } of stored) if (cancelled) this.workload.cancel(id, cancelled);
      for (const { id } of strays) await this.recovery.undo(id);
    } catch (error) {
      if (performance.now() < this.#doubtUntil) this.doubt();
      throw error;
    }
  }
}
