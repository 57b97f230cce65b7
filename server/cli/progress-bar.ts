import { Presets, SingleBar } from 'cli-progress';
import { Chore } from '../engine/chore';
import * as claims from '../store/claims';
import { matchesFilter } from '../store/stored-job';
import { waitingJobs } from '../store/vital-signs';
import type { Invocation } from './invocation';

const RECOUNT_MS = 250;

/** Draws a bar of the jobs done, once there are any to do. Gives the function that removes it. */
export function showProgress({ runtime, site }: Invocation): () => Promise<void> {
  const { ledger, around } = runtime.engine;
  const bar = new SingleBar(
    { format: '{bar} {value}/{total} jobs', clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
  let done = 0;
  const stopListening = ledger.onMove(() => done++);

  // Jobs make jobs, and other workers take some, so the total is never known for long.
  async function recount(): Promise<void> {
    const left = await around.database.run(async (sql) => {
      const claimed = (await claims.all(sql)).flatMap((claim) => claim.openJobs);
      const waiting = await waitingJobs(sql, { site, dueBy: around.clock.now() });
      const running = claimed.filter((job) => matchesFilter(job, { site }));
      return waiting.reduce((sum, group) => sum + group.jobs, running.length);
    });
    if (!bar.isActive && left > 0) bar.start(done + left, done);
    bar.setTotal(done + left);
    bar.update(done);
  }
  const counting = new Chore(around.troubles, 'count the jobs');
  const timer = setInterval(() => counting.request(recount), RECOUNT_MS);

  return async () => {
    clearInterval(timer);
    stopListening();
    await counting.finished();
    bar.stop();
  };
}
