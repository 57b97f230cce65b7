import * as claiming from '../../store/claiming';
import * as claims from '../../store/claims';
import * as queueStates from '../../store/queue-states';
import type { Session } from '../../store/session';
import type { StoredJob } from '../../store/stored-job';
import type { Clock } from '../clock';
import type { QueueSettings } from './queue-settings';

export interface Taken {
  jobs: StoredJob[];
  /** With no jobs: when trying again makes sense, if not in a moment. */
  retryAt?: number;
}

/** A job starts a commit after its claim. Counting it from a little later keeps the rate strict. */
const START_DELAY_MS = 30;

/**
 * An exclusive queue belongs to whichever worker holds claims on it. A dead worker's claims last
 * until its jobs are back in their places, so no one can overtake them.
 */
export async function takeExclusively(
  sql: Session,
  wish: claiming.ClaimRequest,
  { rate }: QueueSettings,
  clock: Clock,
  heldIds: string[],
): Promise<Taken> {
  const request = { ...wish, isStrict: true };
  const recentStarts = await queueStates.lock(sql, request.queue);
  if (!recentStarts) return { jobs: [] };
  // Also one of our own that we do not know of, because its commit was never answered.
  if (await claims.hasOthers(sql, request.queue, heldIds)) return { jobs: [], retryAt: Infinity };
  if (!rate) return { jobs: await claiming.take(sql, request) };

  const starts = recentStarts.filter(([at]) => at + rate.perMs > clock.now());
  const allowed = starts.reduce((left, [, jobs]) => left - jobs, rate.max);
  if (allowed <= 0) return { jobs: [], retryAt: starts[0]![0] + rate.perMs };

  const jobs = await claiming.take(sql, {
    ...request,
    maxJobs: Math.min(request.maxJobs, allowed),
  });
  if (jobs.length === 0) return { jobs };
  // Rounding up to a hundredth of the window keeps the list short, whatever the rate.
  const step = Math.ceil(rate.perMs / 100);
  const at = Math.ceil((clock.now() + START_DELAY_MS) / step) * step;
  const earlier = starts.at(-1)?.[0] === at ? starts.pop()![1] : 0;
  await queueStates.setRecentStarts(sql, request.queue, [...starts, [at, earlier + jobs.length]]);
  return { jobs };
}
