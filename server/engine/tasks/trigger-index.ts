import { AsyncLocalStorage } from 'node:async_hooks';
import type { StoredTask } from '../../store/stored-task';
import type { ContentEventName } from '../../store/stored-trigger';
import * as tasks from '../../store/tasks';
import { Chore } from '../chore';
import type { Surroundings } from '../surroundings';

/** While a task's job runs: the tasks whose writes led to it, and last the task itself. */
export const taskChain = new AsyncLocalStorage<string[]>();

export type TasksByEvent = Map<ContentEventName, Set<StoredTask>>;

/** The tasks that have triggers, in memory, so that a save that concerns none costs no query. */
export class TriggerIndex {
  #byContentType = new Map<string, TasksByEvent>();
  #version: string | undefined;
  #confirmedAt = -Infinity;
  #changes = 0;
  readonly #refreshing: Chore;

  constructor(
    private readonly around: Surroundings,
    private readonly maxAgeMs: number,
  ) {
    this.#refreshing = new Chore(around.troubles, 'read the triggers');
  }

  /** Where checks run they keep the index fresh; elsewhere the first save in a while does. */
  async of(contentType: string): Promise<TasksByEvent | undefined> {
    const { database } = this.around;
    if (performance.now() - this.#confirmedAt > this.maxAgeMs) {
      // What a caller's transaction sees may be old, or never be committed: it is not to be kept.
      if (database.callers.mayBeOpen()) {
        this.#refreshing.request(async () => void (await this.refresh()));
        return index(await database.run(tasks.activeWithTriggers)).get(contentType);
      }
      await this.refresh();
    }
    return this.#byContentType.get(contentType);
  }

  invalidate(): void {
    this.#changes++;
    this.#version = undefined;
    this.#confirmedAt = -Infinity;
  }

  /** Reads the outlook, and the tasks too if they have changed. Not within a transaction. */
  async refresh(): Promise<tasks.Outlook> {
    const { database, clock } = this.around;
    for (;;) {
      const [changes, startedAt] = [this.#changes, performance.now()];
      const { outlook, changed } = await database.run(async (sql) => {
        const askedAt = Date.now();
        const read = await tasks.outlook(sql);
        clock.align(read.databaseTime, askedAt, Date.now());
        const isSame = read.triggersVersion === this.#version;
        return { outlook: read, changed: isSame ? undefined : await tasks.activeWithTriggers(sql) };
      });
      // What was read before a write of our own, or before a later read, is out of date.
      if (changes !== this.#changes) continue;
      if (startedAt < this.#confirmedAt) return outlook;
      if (changed) this.#byContentType = index(changed);
      this.#version = outlook.triggersVersion;
      this.#confirmedAt = startedAt;
      return outlook;
    }
  }
}

function index(triggered: StoredTask[]): Map<string, TasksByEvent> {
  const byContentType = new Map<string, TasksByEvent>();
  for (const task of triggered) {
    for (const { contentType, events } of task.triggers) {
      const byEvent = byContentType.getOrInsert(contentType, new Map());
      for (const event of events) byEvent.getOrInsert(event, new Set()).add(task);
    }
  }
  return byContentType;
}
