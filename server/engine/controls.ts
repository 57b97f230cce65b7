import * as facts from '../store/facts';
import type { Retention } from './pruner';
import type { Surroundings } from './surroundings';

/** What administrators have set for all instances. */
export interface ControlValues {
  /** Changes when someone asks all runners to restart. */
  restartToken?: string;
  isStopped?: boolean;
  intervalMs?: number;
  retention?: Partial<Retention>;
}

type Stored = ControlValues & { revision: number };

/** Kept in the database and read by every check, so that they need no restart and survive one. */
export class Controls {
  #stored: Stored = { revision: 0 };

  constructor(
    private readonly around: Surroundings,
    private readonly configured: { intervalMs: number; retention: Retention },
  ) {}

  get current(): ControlValues {
    return this.#stored;
  }

  get intervalMs(): number {
    return this.#stored.intervalMs ?? this.configured.intervalMs;
  }

  get retention(): Retention {
    return { ...this.configured.retention, ...this.#stored.retention };
  }

  /** A value that is `undefined` is removed. */
  change(patch: ControlValues): Promise<void> {
    return this.around.database.transaction(async (sql) => {
      const before: Stored = JSON.parse((await facts.lock(sql, 'controls'))!);
      const json = JSON.stringify({ ...before, ...patch, revision: before.revision + 1 });
      await facts.set(sql, 'controls', json);
      sql.afterCommit(() => this.adopt(json));
      this.around.signals.afterCommit(sql, 'tasks');
    });
  }

  adopt(json: string): void {
    const read: Stored = JSON.parse(json);
    // A check may have read them just before a change of our own.
    if (read.revision >= this.#stored.revision) this.#stored = read;
  }
}
