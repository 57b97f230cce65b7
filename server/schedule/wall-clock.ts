export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/**
 * What a zone's clocks show, as the epoch milliseconds at which clocks in UTC show the same.
 * Every day is 24 hours long on this scale, so calendar arithmetic needs no zone.
 */
export type WallTime = number;

/** The instants from one clock change up to, and not including, the next. */
export interface OffsetSpan {
  start: number;
  end: number;
  offset: number;
  offsetBefore: number;
}

// Nearly every question is about the present, so one span a zone spares most Temporal calls.
const latestSpans = new Map<string, OffsetSpan>();

export function offsetSpanAt(instant: number, timeZone: string): OffsetSpan {
  const latest = latestSpans.get(timeZone);
  if (latest && latest.start <= instant && instant < latest.end) return latest;

  // Clocks change on whole seconds, and 'previous' leaves out a change at the instant asked about.
  const second = Math.floor(instant / SECOND) * SECOND;
  const previous = zoned(second + SECOND, timeZone).getTimeZoneTransition('previous');
  const next = zoned(second, timeZone).getTimeZoneTransition('next');
  const offset = offsetAt(second, timeZone);
  const span = {
    start: previous?.epochMilliseconds ?? -Infinity,
    end: next?.epochMilliseconds ?? Infinity,
    offset,
    offsetBefore: previous ? offsetAt(previous.epochMilliseconds - SECOND, timeZone) : offset,
  };
  latestSpans.set(timeZone, span);
  return span;
}

export function toWallTime(instant: number, timeZone: string): WallTime {
  return instant + offsetSpanAt(instant, timeZone).offset;
}

/** When clocks first reach a time: the first pass if it is repeated, the gap's end if skipped. */
export function toInstant(wallTime: WallTime, timeZone: string): number {
  // No zone is a whole day from UTC, so this starts before the answer.
  let span = offsetSpanAt(wallTime - DAY, timeZone);
  while (wallTime - span.offset >= span.end) span = offsetSpanAt(span.end, timeZone);
  return Math.max(span.start, wallTime - span.offset);
}

export function startOfDay(wallTime: WallTime): WallTime {
  return Math.floor(wallTime / DAY) * DAY;
}

export function daysInMonth(date: Date): number {
  const last = new Date(date);
  last.setUTCMonth(date.getUTCMonth() + 1, 0);
  return last.getUTCDate();
}

function zoned(instant: number, timeZone: string): Temporal.ZonedDateTime {
  return Temporal.Instant.fromEpochMilliseconds(instant).toZonedDateTimeISO(timeZone);
}

function offsetAt(instant: number, timeZone: string): number {
  return zoned(instant, timeZone).offsetNanoseconds / 1e6;
}
