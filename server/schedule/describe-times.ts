import cronstrue from 'cronstrue';
import { toRanges } from './ranges';
import type { Rule } from './rule';

/** The times of day of a rule: "At 07:00", "Every 15 minutes, between 09:00 and 17:59". */
export function describeTimes({ seconds, minutes, hours }: Rule): string {
  const line = `${toField(seconds, 60)} ${toField(minutes, 60)} ${toField(hours, 24)} * * *`;
  return cronstrue.toString(line, { use24HourTimeFormat: true });
}

/** Writes a step only where it stays even as the field starts again. */
function toField(values: readonly number[], size: number): string {
  if (values.length === size) return '*';
  const step = size / values.length;
  if (values.length > 1 && values.every((value, index) => value === index * step))
    return `*/${step}`;
  return toRanges(values)
    .map(([first, last]) => (first === last ? first : `${first}-${last}`))
    .join();
}
