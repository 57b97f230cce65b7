import { detach } from '../engine/detach';
import type { Engine } from '../engine/engine';
import { within } from '../engine/within';
import { ControlWatch } from '../service/control-watch';
import type { Runner, Runtime } from '../service/runtime';

/** A due task that is still due after a check is locked by another instance. */
const CONTENDED_MS = 50;
const AFTER_ERROR_MS = 1000;
/** Node's timers may fire this much before their time. */
const EARLY_MS = 2;

interface Loop {
  isEnded: boolean;
  interrupt(): void;
  watch?: ControlWatch;
  started?: Promise<void>;
  finished?: Promise<void>;
}

/** Keeps a standing worker, and checks at least once an interval and exactly when a task is due. */
export class Timer implements Runner {
  #loop: Loop | undefined;

  constructor(
    private readonly runtime: Runtime,
    private readonly queues: string[] | null = null,
  ) {}

  get isRunning(): boolean {
    return this.#loop !== undefined;
  }

  async start(): Promise<void> {
    if (this.#loop) return this.#loop.started;
    const { engine } = this.runtime;
    if (engine.crew.isClosed) return;
    const loop: Loop = (this.#loop = { isEnded: false, interrupt() {} });
    await (loop.started = detach(() => this.#begin(engine, loop)));
  }

  async stop(graceMs: number): Promise<void> {
    await Promise.all([within(graceMs, this.#endLoop()), this.runtime.engine.stop(graceMs)]);
  }

  /** Takes on nothing more, and lets running jobs take their time. */
  async retire(): Promise<void> {
    void this.#endLoop();
    await this.runtime.engine.crew.retire();
  }

  restart(): Promise<void> {
    this.runtime.engine.around.logger.info('The timer was restarted.');
    return this.#renewLoop();
  }

  /** Running jobs go on. It does not wait for the old loop, which may be what is stuck. */
  #renewLoop(): Promise<void> {
    void this.#endLoop();
    return this.start();
  }

  async #endLoop(): Promise<void> {
    const loop = this.#loop;
    if (!loop) return;
    this.#loop = undefined;
    loop.isEnded = true;
    loop.watch?.[Symbol.dispose]();
    loop.interrupt();
    await loop.started;
    await loop.finished;
  }

  async #begin(engine: Engine, loop: Loop): Promise<void> {
    const { troubles, logger } = engine.around;
    await engine.look().catch((error) => troubles.report('check for due tasks', error));
    if (loop.isEnded) return;
    loop.watch = new ControlWatch(engine, (isRestartAsked) => {
      void (isRestartAsked ? this.restart() : this.#renewLoop());
    });
    if (engine.controls.current.isStopped) {
      logger.warn('The runner is stopped: nothing runs until Start on the Task Manager page.');
      // A stop that the loop before this one has not seen.
      if (engine.crew.worker?.isStanding) void engine.crew.retire();
    } else {
      await engine.crew.start(this.queues);
    }
    loop.finished = this.#run(engine, loop);
  }

  async #run(engine: Engine, loop: Loop): Promise<void> {
    const { clock, signals, troubles } = engine.around;
    const stopListening = signals.listen((topic) => topic === 'tasks' && loop.interrupt());
    // Any change to these ends this loop, and begins another.
    const { intervalMs, current } = engine.controls;
    let [checkAt, nextRunAt] = [-Infinity, Infinity];
    await engine.warnOfHeldWork();

    while (!loop.isEnded) {
      const interrupted = Promise.withResolvers<void>();
      loop.interrupt = interrupted.resolve;
      let waitMs: number;
      try {
        const isCheckDue = performance.now() >= checkAt - EARLY_MS || clock.now() >= nextRunAt;
        if (isCheckDue) checkAt = performance.now() + intervalMs;
        const outlook = await (isCheckDue && !current.isStopped ? engine.check() : engine.look());
        const isStuck = isCheckDue && outlook.nextRunAt === nextRunAt && clock.now() >= nextRunAt;
        nextRunAt = current.isStopped ? Infinity : (outlook.nextRunAt ?? Infinity);
        waitMs = Math.min(
          checkAt - performance.now(),
          isStuck ? CONTENDED_MS : nextRunAt - clock.now(),
        );
        loop.watch!.afterLook();
      } catch (error) {
        troubles.report('check for due tasks', error);
        waitMs = Math.min(intervalMs, AFTER_ERROR_MS);
      }
      await within(Math.max(Math.ceil(waitMs), 0), interrupted.promise);
      // SQLite never yields, and a stream of edits would keep this loop from doing so.
      await new Promise(setImmediate);
    }
    stopListening();
  }
}
