import { detach } from '../engine/detach';
import type { Engine } from '../engine/engine';
import { within } from '../engine/within';
import type { Outlook } from '../store/tasks';

/** A due task that is still due after a check is locked by another instance. */
const CONTENDED_MS = 50;
const AFTER_ERROR_MS = 1000;
/** Node's timers may fire this much before their time. */
const EARLY_MS = 2;

interface Loop {
  isEnded: boolean;
  interrupt(): void;
  finished: Promise<void>;
}

/** Checks at least once an interval, and exactly when a task is due. */
export class Timer {
  wasStopped = false;
  #loop: Loop | undefined;
  #restartToken: string | null | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly intervalMs: number,
  ) {}

  get isRunning(): boolean {
    return this.#loop !== undefined;
  }

  async start(): Promise<void> {
    if (this.#loop) return;
    const loop: Loop = { isEnded: false, interrupt() {}, finished: this.engine.crew.start() };
    this.#loop = loop;
    const registered = loop.finished;
    loop.finished = detach(() => registered.then(() => this.#run(loop)));
    await registered;
  }

  async stop(graceMs: number): Promise<void> {
    this.wasStopped = true;
    await Promise.all([within(graceMs, this.#endLoop()), this.engine.stop(graceMs)]);
  }

  /** Running jobs go on. It does not wait for the old loop, which may be what is stuck. */
  restart(): Promise<void> {
    void this.#endLoop();
    this.engine.around.logger.info('The timer was restarted.');
    return this.start();
  }

  async #endLoop(): Promise<void> {
    const loop = this.#loop;
    if (!loop) return;
    this.#loop = undefined;
    loop.isEnded = true;
    loop.interrupt();
    await loop.finished;
  }

  async #run(loop: Loop): Promise<void> {
    const { clock, signals, troubles } = this.engine.around;
    const stopListening = signals.listen((topic) => topic === 'tasks' && loop.interrupt());
    let [checkAt, nextRunAt] = [-Infinity, Infinity];
    this.#restartToken = undefined;
    await this.engine.warnOfHeldTasks();

    while (!loop.isEnded) {
      const interrupted = Promise.withResolvers<void>();
      loop.interrupt = interrupted.resolve;
      let waitMs: number;
      try {
        const isCheckDue = performance.now() >= checkAt - EARLY_MS || clock.now() >= nextRunAt;
        if (isCheckDue) checkAt = performance.now() + this.intervalMs;
        const outlook = await (isCheckDue ? this.engine.check() : this.engine.triggers.refresh());
        const isStuck = isCheckDue && outlook.nextRunAt === nextRunAt && clock.now() >= nextRunAt;
        nextRunAt = outlook.nextRunAt ?? Infinity;
        waitMs = Math.min(
          checkAt - performance.now(),
          isStuck ? CONTENDED_MS : nextRunAt - clock.now(),
        );
        if (!loop.isEnded) this.#obey(outlook);
      } catch (error) {
        troubles.report('check for due tasks', error);
        waitMs = Math.min(this.intervalMs, AFTER_ERROR_MS);
      }
      await within(Math.max(Math.ceil(waitMs), 0), interrupted.promise);
      // SQLite never yields, and a stream of edits would keep this loop from doing so.
      await new Promise(setImmediate);
    }
    stopListening();
  }

  #obey({ restartToken }: Outlook): void {
    const isAsked = this.#restartToken !== undefined && restartToken !== this.#restartToken;
    this.#restartToken = restartToken;
    if (isAsked) void this.restart();
  }
}
