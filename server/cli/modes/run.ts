import { hash } from 'node:crypto';
import { Chore } from '../../engine/chore';
import type { DrainReport } from '../../service/drainer';
import * as runLock from '../../store/run-lock';
import { type Invocation, type Outcome, STOPPED } from '../invocation';
import { showProgress } from '../progress-bar';
import { counted } from '../text';

const NOTHING: DrainReport = { succeeded: 0, failures: [] };
/** A long run keeps the next ones out, and so makes their checks, before a task counts as missed. */
const LONGEST_CHECK_GAP_MS = 30_000;

export async function run(invocation: Invocation): Promise<Outcome> {
  const { runtime, site, options, print } = invocation;
  if (runtime.engine.controls.current.isStopped) {
    print(STOPPED);
    return { json: { status: 'stopped', ...NOTHING } };
  }
  await using lock = await takeLock(invocation);
  if (!lock) {
    print('Another run is under way.');
    return { json: { status: 'busy', ...NOTHING } };
  }

  const endProgress = process.stderr.isTTY && !options.json ? showProgress(invocation) : undefined;
  const checkEveryMs = Math.min(runtime.settings.leaseMs, LONGEST_CHECK_GAP_MS);
  const report = await runtime.drainer.runDue(site, checkEveryMs).finally(endProgress);
  const { succeeded, failures } = report;
  for (const { id, taskClass, error, willRetry } of failures) {
    print(`${taskClass} ${id} failed${willRetry ? ', and will be retried' : ''}: ${error}`);
  }
  if (succeeded + failures.length > 0) {
    print(`${counted(succeeded, 'job')} succeeded, ${failures.length} failed.`);
  }
  return { json: { status: 'done', ...report }, hasFailed: failures.length > 0 };
}

/** Keeps slow runs from piling up, on any machine. Each site's runs have a lock of their own. */
async function takeLock({ runtime, site }: Invocation): Promise<AsyncDisposable | undefined> {
  const { database, clock, troubles } = runtime.engine.around;
  const { leaseMs } = runtime.settings;
  const lock: runLock.RunLock = {
    name: `run:${hash('sha256', JSON.stringify({ site }))}`,
    holder: crypto.randomUUID(),
  };
  const hold = (): Promise<boolean> =>
    database.run((sql) => runLock.hold(sql, lock, clock.now(), leaseMs));
  if (!(await hold())) return undefined;

  const renewing = new Chore(troubles, 'renew the lock of this run');
  const timer = setInterval(() => renewing.request(async () => void (await hold())), leaseMs / 4);
  return {
    async [Symbol.asyncDispose]() {
      clearInterval(timer);
      await renewing.finished();
      await database.run((sql) => runLock.release(sql, lock));
    },
  };
}
