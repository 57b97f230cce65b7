import { afterAll, beforeAll, expect, vi } from 'vitest';
import type { Job, JobState, TaskClass } from '../../server/index.ts';
import { bootSite, type SiteOptions, type TestSite } from './site.mts';

export function eventually<Result>(check: () => Result | Promise<Result>, timeout = 15_000) {
  return vi.waitFor(check, { timeout, interval: 15 });
}

let classes = 0;

/** One site for a whole test file, listening unless told otherwise. */
export function useSite(options: SiteOptions = {}) {
  const site = {
    /** Defines a class under a fresh name, in a queue of its own unless it names one. */
    define<Params>(taskClass: Omit<TaskClass<Params>, 'name'>): string {
      const name = `app::test-${++classes}`;
      site.tasks.define({ name, queue: name, ...taskClass });
      return name;
    },
    /** Waits until the job is in that state, and gives it. */
    reaches: (id: string, state: JobState): Promise<Job> =>
      eventually(async () => {
        const job = await site.tasks.getJob(id);
        expect(job?.state).toBe(state);
        return job!;
      }),
    counted: (taskClass: string, counts: Partial<Record<JobState, number>>) =>
      eventually(async () => expect(await site.tasks.counts({ taskClass })).toMatchObject(counts)),
  } as TestSite & {
    define<Params = Record<string, unknown>>(taskClass: Omit<TaskClass<Params>, 'name'>): string;
    reaches(id: string, state: JobState): Promise<Job>;
    counted(taskClass: string, counts: Partial<Record<JobState, number>>): Promise<void>;
  };
  beforeAll(async () => void Object.assign(site, await bootSite({ listen: true, ...options })));
  afterAll(() => site.close());
  return site;
}
