import { detach } from '../../engine/detach';
import type { Topic } from '../../engine/signals';
import { ControlWatch } from '../../service/control-watch';
import type { Runner, Runtime } from '../../service/runtime';
import type { SiteFolders } from '../headless-site';
import { Child } from './child';

const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;
/** A child that lived this long was not in a crash loop. */
const SETTLED_MS = 60_000;

/** Keeps a child process that runs the timer, so that jobs leave the site's event loop alone. */
export class ProcessRunner implements Runner {
  #current: Child | undefined;
  /** With those that are finishing their jobs after a restart. */
  readonly #children = new Set<Child>();
  readonly #unsent = new Set<Topic>();
  #supervision: DisposableStack | undefined;
  #backoffMs = FIRST_BACKOFF_MS;
  #revival: NodeJS.Timeout | undefined;

  constructor(
    private readonly runtime: Runtime,
    private readonly folders: SiteFolders,
  ) {}

  get isRunning(): boolean {
    return this.#current?.isReady ?? false;
  }

  async start(): Promise<void> {
    const { engine } = this.runtime;
    if (!this.#supervision && !engine.crew.isClosed) {
      const supervision = (this.#supervision = new DisposableStack());
      // The child obeys Start and Stop by itself, but cannot be relied on to restart.
      supervision.use(new ControlWatch(engine, (isAsked) => isAsked && void this.restart()));
      supervision.defer(engine.around.signals.listen((topic) => this.#passOn(topic)));
      this.#spawn();
    }
    await this.#current?.readyOrEnded;
  }

  async stop(graceMs: number): Promise<void> {
    this.#supervision?.dispose();
    clearTimeout(this.#revival);
    this.#supervision = this.#current = undefined;
    const stopping = this.#children.values().map((child) => child.stop(graceMs));
    await Promise.all([...stopping, this.runtime.engine.stop(graceMs)]);
  }

  /** The new child loads the code that is on disk now. */
  async restart(): Promise<void> {
    this.#backoffMs = FIRST_BACKOFF_MS;
    void this.#current?.retire(this.runtime.settings.leaseMs);
    if (this.#supervision) this.#spawn();
    await this.start();
  }

  #spawn(): void {
    clearTimeout(this.#revival);
    detach(() => {
      const child = (this.#current = new Child(this.folders));
      this.#children.add(child);
      void child.ended.then((how) => {
        this.#children.delete(child);
        if (child === this.#current) this.#revive(child, how);
      });
    });
  }

  #revive(dead: Child, how: string): void {
    if (performance.now() - dead.startedAt > SETTLED_MS) this.#backoffMs = FIRST_BACKOFF_MS;
    this.runtime.engine.around.logger.error(
      `The worker process ended (${how}), and starts again in ${this.#backoffMs} ms.`,
    );
    this.#current = undefined;
    this.#revival = setTimeout(() => this.#spawn(), this.#backoffMs);
    this.#backoffMs = Math.min(2 * this.#backoffMs, LONGEST_BACKOFF_MS);
  }

  #passOn(topic: Topic): void {
    if (this.#unsent.size === 0) {
      setImmediate(() => {
        if (this.isRunning) this.#current!.tell({ kind: 'notice', topics: [...this.#unsent] });
        this.#unsent.clear();
      });
    }
    this.#unsent.add(topic);
  }
}
