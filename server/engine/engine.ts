import type { Database } from '../store/database';
import * as heldJobs from '../store/held-jobs';
import * as queueStates from '../store/queue-states';
import type { Session } from '../store/session';
import { countHeld, type Outlook } from '../store/tasks';
import * as workers from '../store/workers';
import type { Registry } from './classes/registry';
import { Clock } from './clock';
import { Controls } from './controls';
import { detach } from './detach';
import { Enqueuer } from './jobs/enqueuer';
import { JobControl } from './jobs/job-control';
import { type Failure, Ledger } from './jobs/ledger';
import { Pruner, type Retention } from './pruner';
import { Signals } from './signals';
import type { Logger, Surroundings } from './surroundings';
import { Scheduler } from './tasks/scheduler';
import { TaskEditor } from './tasks/task-editor';
import { TriggerIndex } from './tasks/trigger-index';
import { Troubles } from './troubles';
import { within } from './within';
import { Crew } from './worker/crew';
import type { WorkerSettings } from './worker/worker';

export interface EngineSetup {
  database: Database;
  registry: Registry;
  logger: Logger;
  settings: WorkerSettings & { retention: Retention };
  checkListeners: Set<() => unknown>;
  onFailure(failure: Failure): void;
}

export interface RunDueResult {
  /** How many jobs the due tasks made. */
  jobs: number;
  /** Jobs in these queues do not start until the queue is resumed. */
  pausedQueues: string[];
}

/** Wires the parts together, and holds the few operations that span several of them. */
export class Engine {
  readonly around: Surroundings;
  readonly controls: Controls;
  readonly ledger: Ledger;
  readonly enqueuer: Enqueuer;
  readonly control: JobControl;
  readonly editor: TaskEditor;
  readonly triggers: TriggerIndex;
  readonly crew: Crew;
  readonly #scheduler: Scheduler;
  readonly #pruner: Pruner;
  readonly #checkListeners: Set<() => unknown>;

  constructor({ database, registry, logger, settings, checkListeners, onFailure }: EngineSetup) {
    const [troubles, signals] = [new Troubles(logger.warn), new Signals(database)];
    const around = (this.around = { database, clock: new Clock(), logger, troubles, signals });
    const ledger = (this.ledger = new Ledger(around, onFailure));
    this.controls = new Controls(around, settings);
    this.enqueuer = new Enqueuer(around, (job) => this.crew.worker?.offer(job));
    this.control = new JobControl(around, ledger);
    this.triggers = new TriggerIndex(around, settings.intervalMs);
    this.editor = new TaskEditor(around, registry, ledger, () => this.triggers.invalidate());
    this.crew = new Crew(around, registry, ledger, settings);
    this.#scheduler = new Scheduler(around, registry, ledger);
    this.#pruner = new Pruner(around, ledger, this.controls);
    this.#checkListeners = checkListeners;
  }

  /** Reads what lies ahead, and catches up with the triggers and controls of other instances. */
  async look(): Promise<Outlook> {
    const outlook = await this.triggers.refresh();
    this.controls.adopt(outlook.controls);
    return outlook;
  }

  /** One look for due tasks and waiting jobs. Gives what lies ahead after it. */
  async check(): Promise<Outlook> {
    if (!this.controls.current.isStopped) await this.#beforeCheck();
    const outlook = await this.look();
    if (this.controls.current.isStopped) return outlook;
    this.crew.worker?.wake();
    this.#pruner.consider();
    if ((outlook.nextRunAt ?? Infinity) > this.around.clock.now()) return outlook;
    await this.#scheduler.fireDue();
    return this.look();
  }

  async runDue(site: string | null | undefined): Promise<RunDueResult> {
    await this.#beforeCheck();
    detach(() => this.#pruner.consider());
    const jobsByQueue = await this.#scheduler.fireDue(site);
    return this.around.database.run(async (sql) => {
      const isAlone = (await this.#liveWorkers(sql)).every((worker) => worker.queues !== null);
      if (isAlone) sql.afterCommit(() => this.crew.lendAHand(site === undefined ? 'all' : [site]));
      this.around.signals.afterCommit(sql, 'jobs');
      const jobs = jobsByQueue.values().reduce((sum, count) => sum + count, 0);
      return { jobs, pausedQueues: await queueStates.pausedNames(sql) };
    });
  }

  execute(documentId: string): Promise<string> {
    return this.around.database.transaction(async (sql) => {
      const job = await this.#scheduler.execute(sql, documentId);
      const live = await this.#liveWorkers(sql);
      if (!live.some((worker) => workers.serves(worker, job))) {
        sql.afterCommit(() => this.crew.lendAHand([]));
      }
      return job.id;
    });
  }

  async warnOfHeldWork(): Promise<void> {
    const { database, logger, troubles } = this.around;
    try {
      const [tasks, queues] = [
        await database.run(countHeld),
        await database.run(heldJobs.queueNames),
      ];
      const held = queues.map((name) => `the jobs in ${name}`);
      if (tasks > 0) held.unshift(`${tasks} task(s)`);
      if (held.length === 0) return;
      logger.warn(
        `Work that came from another installation is held: ${held.join(', ')}. Release it on the Task Manager page.`,
      );
    } catch (error) {
      troubles.report('look for held work', error);
    }
  }

  /** Stops the background work. Enqueueing goes on working: requests may still be coming in. */
  async stop(graceMs: number): Promise<void> {
    await Promise.all([this.crew.stop(graceMs), within(graceMs, this.#pruner.stop())]);
    await within(
      graceMs,
      this.enqueuer.flush().then(() => this.around.signals.flush()),
    );
  }

  /** After a Stop, workers take no more jobs, whatever their rows still say. */
  async #liveWorkers(sql: Session): Promise<workers.WorkerStatus[]> {
    return this.controls.current.isStopped ? [] : workers.standing(sql);
  }

  async #beforeCheck(): Promise<void> {
    for (const listener of this.#checkListeners) {
      try {
        await listener();
      } catch (error) {
        this.around.troubles.report('run a beforeCheck listener', error);
      }
    }
  }
}
