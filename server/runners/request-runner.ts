import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Core } from '@strapi/strapi';
import { detach } from '../engine/detach';
import { within } from '../engine/within';
import { ControlWatch } from '../service/control-watch';
import type { Runner, Runtime } from '../service/runtime';

/** Checks after responses, for hosts that give a site no time of its own. */
export class RequestRunner implements Runner {
  isRunning = false;
  #isWanted = false;
  #checkedAt = -Infinity;
  #check: { watch: ControlWatch; finished: Promise<void> } | undefined;
  #trailing: NodeJS.Timeout | undefined;

  constructor(
    private readonly runtime: Runtime,
    private readonly strapi: Core.Strapi,
  ) {}

  async start(): Promise<void> {
    if (this.isRunning) return;
    const { engine } = this.runtime;
    this.isRunning = true;
    // On the server itself, so that no middleware can answer without our knowing.
    this.strapi.server.httpServer.on('request', this.#onRequest);
    await engine.warnOfHeldWork();
  }

  async stop(graceMs: number): Promise<void> {
    this.isRunning = this.#isWanted = false;
    this.strapi.server.httpServer.off('request', this.#onRequest);
    clearTimeout(this.#trailing);
    const checked = within(graceMs, Promise.resolve(this.#forgetCheck()));
    await Promise.all([checked, this.runtime.engine.stop(graceMs)]);
  }

  /** Gives up on a check that is stuck. The next response makes a new one at once. */
  async restart(): Promise<void> {
    void this.#forgetCheck();
    this.#checkedAt = -Infinity;
    await this.start();
    this.#consider();
  }

  /** A request may go on after its response, as Strapi's own does to mail a password reset. */
  onEnqueued(): void {
    if (this.isRunning && this.strapi.requestContext.get()?.res.closed) this.#onResponse();
  }

  readonly #onRequest = (_request: IncomingMessage, response: ServerResponse): void => {
    response.on('close', this.#onResponse);
  };

  readonly #onResponse = (): void => {
    this.#isWanted = true;
    detach(this.#consider);
  };

  readonly #consider = (): void => {
    if (!this.isRunning || !this.#isWanted || this.#check) return;
    const { engine } = this.runtime;
    clearTimeout(this.#trailing);
    const waitMs = this.#checkedAt + engine.controls.intervalMs - performance.now();
    if (waitMs > 0) {
      this.#trailing = setTimeout(this.#consider, Math.ceil(waitMs));
      return;
    }
    this.#isWanted = false;
    this.#checkedAt = performance.now();
    const watch = new ControlWatch(engine, (isAsked) => isAsked && void this.restart());
    const finished = this.#checkAndRun().then(() => {
      if (this.#check?.watch !== watch) return;
      void this.#forgetCheck();
      this.#consider();
    });
    this.#check = { watch, finished };
  };

  async #checkAndRun(): Promise<void> {
    const { engine, drainer } = this.runtime;
    const isStopped = (): boolean => engine.controls.current.isStopped === true;
    const report = (error: unknown): void =>
      engine.around.troubles.report('check for due tasks', error);
    try {
      if (isStopped()) await engine.look();
      if (isStopped()) return;
      await engine.check();
      // Not awaited: a slow job must not hold up the next check.
      drainer.drain(undefined, () => this.isRunning && !isStopped()).catch(report);
    } catch (error) {
      report(error);
    }
  }

  #forgetCheck(): Promise<void> | undefined {
    const check = this.#check;
    this.#check = undefined;
    check?.watch[Symbol.dispose]();
    return check?.finished;
  }
}
