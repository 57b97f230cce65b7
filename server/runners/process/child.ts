import { type ChildProcess, fork } from 'node:child_process';
import { within } from '../../engine/within';
import type { SiteFolders } from '../headless-site';
import { type Answer, CLOSING_MS, type Order } from './orders';

/** One worker process, as the site that started it sees it. */
export class Child {
  isReady = false;
  readonly startedAt = performance.now();
  /** Says how it ended. */
  readonly ended: Promise<string>;
  readonly readyOrEnded: Promise<unknown>;
  readonly #process: ChildProcess;

  constructor(folders: SiteFolders) {
    const parameters = [folders.appDir, folders.distDir, String(process.pid)];
    const child = (this.#process = fork(require.resolve('./child-main'), parameters, {
      cwd: folders.appDir,
      // Two debuggers cannot share a port.
      execArgv: process.execArgv.filter((option) => !option.startsWith('--inspect')),
    }));
    this.ended = new Promise((resolve) => {
      child.on('exit', (code, signal) => resolve(signal ?? `exit code ${code}`));
      child.on('error', (error) => resolve(error.message));
    });
    const ready = this.#answer('ready').then(() => (this.isReady = true));
    this.readyOrEnded = Promise.race([ready, this.ended]);
  }

  tell(order: Order): void {
    // It fails only if the child has ended, which `ended` tells.
    if (this.#process.connected) this.#process.send(order, () => {});
  }

  /** Its running jobs may take their time, unless it is too stuck to answer. */
  async retire(patienceMs: number): Promise<void> {
    this.tell({ kind: 'retire' });
    await this.#killUnless(patienceMs, Promise.race([this.#answer('heard'), this.ended]));
  }

  async stop(graceMs: number): Promise<void> {
    this.tell({ kind: 'stop', graceMs });
    if (!(await within(graceMs, this.ended))) await this.#killUnless(CLOSING_MS, this.ended);
    await this.ended;
  }

  async #killUnless(limitMs: number, promise: Promise<unknown>): Promise<void> {
    if (!(await within(limitMs, promise))) this.#process.kill('SIGKILL');
  }

  #answer(awaited: Answer): Promise<void> {
    return new Promise((resolve) => {
      this.#process.on('message', (answer) => answer === awaited && resolve());
    });
  }
}
