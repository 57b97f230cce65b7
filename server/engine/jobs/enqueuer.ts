import { hash } from 'node:crypto';
import * as queue from '../../store/queue';
import type { StoredJob } from '../../store/stored-job';
import type { DefinedClass } from '../classes/registry';
import { detach } from '../detach';
import { toJson } from '../json';
import { newId } from '../new-id';
import type { Surroundings } from '../surroundings';
import { taskChain } from '../tasks/trigger-index';
import { notesOf, withNotes } from './notes';

export interface Placement {
  runAt?: number;
  priority?: number;
  queue?: string;
  site?: string | null;
}

interface SharedInsert extends PromiseWithResolvers<void> {
  jobs: StoredJob[];
}

/** Puts new jobs into the queue. */
export class Enqueuer {
  #gathering: SharedInsert | undefined;
  #writing: Promise<void> | undefined;

  constructor(
    private readonly around: Surroundings,
    /** True if this process's worker has stored the job in a claim of its own. */
    private readonly offer: (job: StoredJob) => Promise<boolean> | undefined,
  ) {}

  async enqueue(
    taskClass: DefinedClass,
    params: unknown,
    options: Placement & { key?: string },
  ): Promise<string> {
    const job = this.#newJob(taskClass, taskClass.parameters.store(params), options);
    if (options.key !== undefined) return this.#addOrReplace(job, options.key);
    await (this.around.database.callers.mayBeOpen() ? this.add([job]) : this.#share(job));
    return job.id;
  }

  async enqueueMany(
    taskClass: DefinedClass,
    paramsList: readonly unknown[],
    options: Placement,
  ): Promise<StoredJob[]> {
    const placement = { ...options, runAt: options.runAt ?? this.around.clock.now() };
    const jobs = Array.from(paramsList, (params, index) =>
      this.#newJob(taskClass, taskClass.parameters.store(params, ['params', index]), placement),
    );
    await this.add(jobs);
    return jobs;
  }

  add(jobs: StoredJob[]): Promise<void> {
    return this.around.database.run(async (sql) => {
      await queue.add(sql, jobs);
      this.around.signals.afterCommit(sql, 'jobs');
    });
  }

  /** Waits for the inserts that callers did not wait for. */
  async flush(): Promise<void> {
    await this.#writing;
  }

  #newJob(taskClass: DefinedClass, params: string, placement: Placement): StoredJob {
    // What a task's job enqueues is still that task's doing, and must not trigger it again.
    const chain = taskChain.getStore();
    return {
      id: newId(),
      queue: placement.queue ?? taskClass.queue,
      taskClass: taskClass.name,
      priority: placement.priority ?? 0,
      runAt: placement.runAt ?? this.around.clock.now(),
      site: placement.site ?? null,
      taskId: null,
      params,
      notes: chain ? toJson({ chain }) : null,
    };
  }

  #addOrReplace(job: StoredJob, key: string): Promise<string> {
    // The same key for another class or site is other work, and must not swallow this.
    const keyHash = hash('sha256', JSON.stringify([job.taskClass, job.site, key]), 'base64url');
    return this.around.database.run(async (sql) => {
      const id = await queue.addOrReplace(sql, withNotes(job, { ...notesOf(job), key }), keyHash);
      this.around.signals.afterCommit(sql, 'jobs');
      return id;
    });
  }

  /** Callers that come while an insert is under way share the next one, and so its commit. */
  #share(job: StoredJob): Promise<void> {
    this.#gathering ??= { jobs: [], ...Promise.withResolvers<void>() };
    this.#gathering.jobs.push(job);
    this.#writing ??= detach(() => this.#writeGathered());
    return this.#gathering.promise;
  }

  async #writeGathered(): Promise<void> {
    for (;;) {
      // Those whom the last insert released are about to call again.
      await new Promise(process.nextTick);
      const insert = this.#gathering;
      if (!insert) break;
      this.#gathering = undefined;
      await this.#store(insert.jobs).then(insert.resolve, insert.reject);
    }
    this.#writing = undefined;
  }

  async #store(jobs: StoredJob[]): Promise<void> {
    const isTaken = jobs.length === 1 && (await this.offer(jobs[0]!));
    if (!isTaken) await this.add(jobs);
  }
}
