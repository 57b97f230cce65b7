import { calendarRule } from './calendar';
import { cronRule } from './cron';
import { firstIntervalRun } from './interval';
import { oneOffInstant } from './one-off';
import { firstMatch, type Rule } from './rule';
import type { Schedule } from './schema';
import { DAY, offsetSpanAt } from './wall-clock';

export interface NextRunsOptions {
  timeZone: string;
  /** Runs are strictly later than this. */
  after: Date;
  count: number;
  /** No run is earlier than this. An interval counts from it, or else from `after`. */
  startAt?: Date;
}

// The rarest date, 29 February on a given weekday, can be 40 years off. The search needs an end
// because a rule may match only times that the clocks skip.
const SEARCH_LENGTH = 41 * 366 * DAY;

/** Takes a validated schedule and zone. Returns fewer than `count` runs if the schedule ends. */
export function nextRuns(schedule: Schedule, options: NextRunsOptions): Date[] {
  const { timeZone, after, count, startAt = after } = options;
  const start = startAt.getTime();
  let from = Math.max(after.getTime() + 1, start);
  if (Number.isNaN(from)) throw new RangeError('`after` and `startAt` must be valid dates.');

  const runs: Date[] = [];
  while (runs.length < count) {
    const run = firstRun(schedule, timeZone, start, from);
    if (run === undefined) break;
    runs.push(new Date(run));
    from = run + 1;
  }
  return runs;
}

function firstRun(
  schedule: Schedule,
  timeZone: string,
  start: number,
  from: number,
): number | undefined {
  if ('cron' in schedule) return firstRuleRun(cronRule(schedule.cron), timeZone, from);
  if ('calendar' in schedule) return firstRuleRun(calendarRule(schedule.calendar), timeZone, from);
  if ('every' in schedule) return firstIntervalRun(schedule, timeZone, start, from);
  const instant = oneOffInstant(schedule.at, timeZone);
  return instant >= from ? instant : undefined;
}

/** Searches from one clock change to the next, where wall-clock time is a plain shift of real time. */
function firstRuleRun(rule: Rule, timeZone: string, from: number): number | undefined {
  const limit = from + SEARCH_LENGTH;
  for (let cursor = from; cursor < limit;) {
    const { start, end, offset, offsetBefore } = offsetSpanAt(cursor, timeZone);
    let wallFrom = cursor + offset;
    if (!rule.followsRealClock) {
      // Each wall-clock time gets one turn, so carry on from what the clocks showed as they changed.
      // That takes in a gap, for a run at its end, and leaves out a second pass.
      const changedAt = start + offsetBefore;
      wallFrom = cursor === start ? changedAt : Math.max(wallFrom, changedAt);
    }
    const match = firstMatch(rule, wallFrom, Math.min(end, limit) + offset);
    if (match !== undefined) return Math.max(cursor, match - offset);
    cursor = end;
  }
  return undefined;
}
