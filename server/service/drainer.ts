import type { Registry } from '../engine/classes/registry';
import type { Engine } from '../engine/engine';
import { MAX_TIMER_MS } from '../engine/fields';
import { within } from '../engine/within';
import * as vitalSigns from '../store/vital-signs';
import { ControlWatch } from './control-watch';

export interface DrainFailure {
  id: string;
  taskClass: string;
  error: string;
  willRetry: boolean;
}

export interface DrainReport {
  succeeded: number;
  /** The jobs whose last attempt failed. */
  failures: DrainFailure[];
}

/** Runs jobs until none is due, for all the ways of running that keep no standing worker. */
export class Drainer {
  #draining = 0;
  #watch: ControlWatch | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly registry: Registry,
  ) {}

  /** A check, then all that is due, and what became of it. While that lasts, more checks. */
  async runDue(site: string | null | undefined, checkEveryMs = MAX_TIMER_MS): Promise<DrainReport> {
    const { controls, around, crew } = this.engine;
    const goesOn = (): boolean => !crew.isClosed && !controls.current.isStopped;
    const failures = new Map<string, DrainFailure>();
    let succeeded = 0;
    const stopListening = this.engine.ledger.onMove(({ job: { id, taskClass }, state, error }) => {
      if (error) {
        failures.set(id, { id, taskClass, error: error.message, willRetry: state === 'waiting' });
      } else if (state === 'succeeded') {
        failures.delete(id);
        succeeded++;
      }
    });
    try {
      await this.engine.runDue(site);
      let drained: Promise<unknown> = this.drain(site);
      while (!(await within(checkEveryMs, drained))) {
        if (!goesOn()) continue;
        // The jobs that are running must not be cut off by a check that fails.
        await this.engine
          .runDue(site)
          .catch((error) => around.troubles.report('check for due tasks', error));
        drained = Promise.all([drained, this.drain(site, goesOn)]);
      }
    } finally {
      stopListening();
    }
    return { succeeded, failures: [...failures.values()] };
  }

  /** A Stop from any instance ends it, and so does this process's own. */
  async drain(site: string | null | undefined, isWanted = (): boolean => true): Promise<void> {
    const { crew } = this.engine;
    // A worker costs writes and a connection, which most rounds can do without.
    if (!crew.worker && !(await this.hasWork())) return;
    if (crew.isClosed || !isWanted()) return;
    if (this.#draining++ === 0) this.#watch = new ControlWatch(this.engine);
    await crew.drain(site === undefined ? 'all' : [site]);
    if (--this.#draining === 0) this.#watch![Symbol.dispose]();
  }

  /** Claimed jobs count, because their worker may have died. */
  hasWork(): Promise<boolean> {
    const { database, clock } = this.engine.around;
    return database.run(async (sql) => {
      const due = await vitalSigns.dueLanes(sql, clock.now());
      return due.some((lane) => this.registry.find(lane.taskClass)) || vitalSigns.hasClaims(sql);
    });
  }
}
