import { setImmediate as nextTurn } from 'node:timers/promises';
import { NIL } from 'uuid';
import { findStandings } from '../engine/jobs/standings';
import type { Runtime } from '../service/runtime';
import * as files from '../store/files';
import type { Session } from '../store/session';

const DAY_MS = 86_400_000;
const PERIOD_MS = 600_000;
const STEP_MS = 50;
const PAGE = 500;

/** Removes the files whose job is gone, in steps so short that a check can wait for one. */
export class FileSweeper {
  #sweep: AsyncGenerator<void> | undefined;
  #sweptAt = -Infinity;

  constructor(private readonly runtime: Runtime) {}

  async step(): Promise<void> {
    const startedAt = performance.now();
    const periodMs = Math.min(
      PERIOD_MS,
      this.runtime.engine.controls.retention.successDays * DAY_MS,
    );
    if (!this.#sweep && startedAt - this.#sweptAt >= periodMs) {
      [this.#sweep, this.#sweptAt] = [this.#removeExpired(), startedAt];
    }
    while (this.#sweep && performance.now() - startedAt < STEP_MS) {
      if ((await this.#sweep.next()).done) this.#sweep = undefined;
    }
  }

  async *#removeExpired(): AsyncGenerator<void> {
    const { database, clock } = this.runtime.engine.around;
    for (let afterId: string | undefined = NIL; afterId;) {
      const after: string = afterId;
      const page = await database.run((sql) => files.listAfter(sql, after, PAGE));
      for (const id of await database.run((sql) => expiredAmong(sql, page, clock.now()))) {
        while (!(await database.run((sql) => files.removeSome(sql, id)))) yield await nextTurn();
        yield;
      }
      afterId = page[PAGE - 1]?.id;
      yield;
    }
  }
}

async function expiredAmong(sql: Session, page: files.Tenure[], now: number): Promise<string[]> {
  const jobs = await findStandings(
    sql,
    page.flatMap(({ jobId }) => jobId ?? []),
  );
  return page
    .filter(({ jobId, createdAt }) => (jobId ? !jobs.has(jobId) : Number(createdAt) < now - DAY_MS))
    .map(({ id }) => id);
}
