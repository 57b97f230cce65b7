import { setTimeout as sleep } from 'node:timers/promises';
import { bootSite, type TestSite } from '../../../test/support/site.mts';
import type { Figures, Trial } from '../trial.mts';

export interface Run {
  seconds: number;
  /** The peak of the site's process. */
  megabytes: number;
  result: Record<string, unknown>;
}

export const bootWorker = ({ database }: Trial, config = {}): Promise<TestSite> =>
  bootSite({ database, config, listen: true });

/** From `enqueue` until the job's success is recorded. Throws unless its result holds `expected`. */
export async function timeJob(
  { tasks }: TestSite,
  taskClass: string,
  params: object,
  expected: object = {},
): Promise<Run> {
  const startedAt = performance.now();
  const { id } = await tasks.enqueue(taskClass, params);
  let megabytes = 0;
  const sampler = setInterval(
    () => (megabytes = Math.max(megabytes, process.memoryUsage.rss() / 1e6)),
    5,
  );
  let job = await tasks.getJob(id);
  for (; !job!.finishedAt && !job!.error; job = await tasks.getJob(id)) {
    await sleep(Math.min(100, 5 + (performance.now() - startedAt) / 50));
  }
  const seconds = (performance.now() - startedAt) / 1000;
  clearInterval(sampler);

  if (job!.error) throw new Error(job!.error.message);
  const result = job!.result as Run['result'];
  if (Object.entries(expected).some(([name, value]) => result[name] !== value)) {
    throw new Error(`${taskClass} gave ${JSON.stringify(result)}, not ${JSON.stringify(expected)}`);
  }
  return { seconds, megabytes, result };
}

/** `measure` grows the work from one size to the next, and runs it. */
export async function atTwoSizes(
  count: number,
  measure: (size: number, before: number) => Promise<Run>,
): Promise<Figures> {
  const usualSize = Math.ceil(count / 10);
  const usual = await measure(usualSize, 0);
  const large = await measure(count, usualSize);
  return {
    usualSeconds: usual.seconds,
    largeSeconds: large.seconds,
    usualMegabytes: usual.megabytes,
    largeMegabytes: large.megabytes,
  };
}
