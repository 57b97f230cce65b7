import type { SideConnection } from '../../store/side-connection';
import * as workers from '../../store/workers';
import { detach } from '../detach';
import type { Surroundings } from '../surroundings';

export interface LeaseHost {
  identity(): workers.WorkerIdentity;
  /** The lease is held, for the first time or after being in doubt. */
  onHeld(): void;
  /** After each heartbeat, with the workers that are to be taken for dead. */
  onBeat(expiredIds: string[]): void;
  /** Another worker has taken this one for dead. */
  onLost(): void;
}

const AFTER_ERROR_MS = 500;
const SLOW_BEAT_MS = 1000;

/** After an outage every worker looks dead: the others get this long to show that they are not. */
const GRACE_MS = 3000;

/** A worker's heartbeat, by which it keeps its claims and watches the other workers. */
export class Lease {
  #heldUntil = -Infinity;
  #graceUntil = -Infinity;
  #isRegistered = false;
  #isEnded = false;
  #isWanted = false;
  #beating: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly around: Surroundings,
    private readonly connection: SideConnection,
    private readonly leaseMs: number,
    private readonly host: LeaseHost,
  ) {}

  /** False after a freeze or an outage, until a heartbeat shows that the claims are still ours. */
  isHeld(now: number = performance.now()): boolean {
    return now < this.#heldUntil;
  }

  /** Beats now, and then regularly. It never rejects. */
  beat(): Promise<void> {
    this.#isWanted = true;
    return (this.#beating ??= detach(() => this.#beatWhileWanted()));
  }

  /** Gives the lease up, so that whatever it still holds is recovered at once. */
  async end(): Promise<void> {
    this.#isEnded = true;
    this.#heldUntil = -Infinity;
    await this.#beating;
    clearTimeout(this.#timer);
    const { id } = this.host.identity();
    // If this fails, the lease runs out instead.
    await this.connection.run((sql) => workers.remove(sql, id)).catch(() => {});
    this.connection.close();
  }

  async #beatWhileWanted(): Promise<void> {
    await undefined;
    while (this.#isWanted && !this.#isEnded) {
      this.#isWanted = false;
      const waitMs = await this.#beatOnce().catch((error) => {
        this.around.troubles.report('send a heartbeat', error);
        this.#graceUntil = performance.now() + AFTER_ERROR_MS + GRACE_MS;
        return AFTER_ERROR_MS;
      });
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => void this.beat(), Math.max(waitMs, 0));
    }
    this.#beating = undefined;
  }

  /** Gives the time until the next beat. */
  async #beatOnce(): Promise<number> {
    const [identity, sentAt] = [this.host.identity(), performance.now()];
    const all = await this.connection.run(async (sql) => {
      if (!this.#isRegistered) await workers.add(sql, identity, this.leaseMs);
      else if (!(await workers.renew(sql, identity, this.leaseMs))) return undefined;
      return workers.all(sql);
    });
    if (this.#isEnded) return this.leaseMs;
    if (!all) {
      this.#heldUntil = -Infinity;
      this.host.onLost();
      return this.leaseMs;
    }

    const now = performance.now();
    const wasHeld = this.isHeld(now);
    if (now - sentAt > SLOW_BEAT_MS) this.#graceUntil = now + GRACE_MS;
    this.#isRegistered = true;
    this.#heldUntil = sentAt + this.leaseMs;
    if (!wasHeld) this.host.onHeld();

    const graceMs = this.#graceUntil - now;
    const others = all
      .filter(({ id }) => id !== identity.id)
      .map(({ id, leftMs }) => ({ id, leftMs: Math.max(leftMs, graceMs) }));
    this.host.onBeat(others.filter(({ leftMs }) => leftMs <= 0).map(({ id }) => id));
    const deadlines = others.map(({ leftMs }) => leftMs + 1).filter((leftMs) => leftMs > 1);
    return Math.min(this.leaseMs / 4 - (now - sentAt), ...deadlines);
  }
}
