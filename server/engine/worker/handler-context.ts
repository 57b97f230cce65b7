import * as claims from '../../store/claims';
import * as reports from '../../store/reports';
import type { JobContext } from '../classes/task-class';
import { toDate } from '../jobs/job';
import type { LogLine } from '../jobs/notes';
import { assertJson, toLimitedJson } from '../json';
import type { Surroundings } from '../surroundings';
import type { Run } from './run';

/** Each part is made when a handler asks for it: most use few, and a signal is costly. */
export class HandlerContext implements JobContext<unknown> {
  readonly #run: Run;
  readonly #around: Surroundings;

  constructor(
    readonly params: unknown,
    run: Run,
    around: Surroundings,
  ) {
    this.#run = run;
    this.#around = around;
  }

  get signal(): AbortSignal {
    return this.#run.signal;
  }

  get site(): string | null {
    return this.#run.job.site;
  }

  get event(): JobContext['event'] {
    return this.#run.notes.event ?? null;
  }

  get job(): JobContext['job'] {
    const { job, notes } = this.#run;
    const { id, taskClass, queue, taskId } = job;
    const attempt = (notes.attempts ?? 0) + 1;
    return { id, taskClass, queue, attempt, taskId, scheduledAt: toDate(notes.scheduledAt) };
  }

  get log(): JobContext['log'] {
    const at =
      (level: LogLine['level']) =>
      (...parts: unknown[]): void =>
        this.#run.journal.write(this.#around.clock.now(), level, parts);
    return Object.assign(at('info'), { info: at('info'), warn: at('warn'), error: at('error') });
  }

  get progress(): JobContext['progress'] {
    return (done, total) => this.#run.journal.setProgress(done, total);
  }

  get checkpoint(): JobContext['checkpoint'] {
    const { journal } = this.#run;
    return {
      get value(): unknown {
        return journal.checkpoint;
      },
      save: (value) => this.#saveCheckpoint(value),
    };
  }

  async #saveCheckpoint(value: unknown): Promise<void> {
    assertJson(value, ['checkpoint']);
    const json = toLimitedJson(value, ['checkpoint']);
    const { claim, job, journal } = this.#run;
    await this.#around.database.run(async (sql) => {
      if (this.#run.isOver || !(await claims.exists(sql, claim.id))) {
        throw new Error('This attempt has ended, and can save nothing more.');
      }
      const content = `{"checkpoint":${json}}`;
      await reports.save(sql, [{ claimId: claim.id, jobId: job.id, kind: 'checkpoint', content }]);
      sql.afterCommit(() => (journal.checkpoint = JSON.parse(json)));
    });
  }
}
