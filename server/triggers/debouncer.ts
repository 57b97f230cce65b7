import { detach } from '../engine/detach';
import type { Engine } from '../engine/engine';
import * as debounce from '../store/debounce';
import type { StoredJob } from '../store/stored-job';

/** A steady stream of events puts a job off by this many times its debounce at most. */
const LONGEST_WAIT = 10;

/** The job that one transaction has made for a burst. */
interface Share {
  id: string;
  merged: Promise<void>;
}

const sharesByTransaction = new WeakMap<object, Map<string, Share>>();

/**
 * Each transaction adds a job of its own, and merges it into the burst's only once it has
 * committed. Writing to the burst's job at once would lock it, and make all editors wait for one
 * editor's bulk action. A crash in between costs an extra run, never a lost one.
 */
export async function addDebounced(
  { around, enqueuer }: Engine,
  job: StoredJob,
  debounceMs: number,
): Promise<Share> {
  const { database, clock, signals, troubles } = around;
  const burstKey = `debounce:${job.taskId}:${debounceMs}`;
  const caller = database.callers.mayBeOpen() ? await database.callers.find() : undefined;
  const shares = sharesByTransaction.getOrInsert(caller?.trx ?? {}, new Map());

  const earlier = shares.get(burstKey);
  // Its job is gone if the caller has rolled back to a savepoint.
  if (earlier && (await database.run((sql) => debounce.renew(sql, { ...job, id: earlier.id })))) {
    return earlier;
  }

  const [id, committed] = [debounce.burstId(clock.now()), Promise.withResolvers<void>()];
  const merge = (): Promise<void> =>
    database.transaction(async (sql) => {
      await debounce.merge(sql, id, burstKey, debounceMs * LONGEST_WAIT);
      signals.afterCommit(sql, 'jobs');
    });
  const merged = detach(() =>
    committed.promise.then(merge).catch((error) => troubles.report('debounce a job', error)),
  );
  shares.set(burstKey, { id, merged });
  await enqueuer.add([{ ...job, id }]);
  if (caller) caller.onCommit(committed.resolve);
  else committed.resolve();
  return { id, merged };
}
