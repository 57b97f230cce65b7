import { z } from 'zod';
import { Refusal, refusalAsIssue } from './refusal';

const HOW_TO_WRITE = 'Use an IANA name, such as "Europe/Berlin" or "UTC".';

export const timeZoneSchema: z.ZodType<string, string> = z
  .string({ error: `A time zone is a string. ${HOW_TO_WRITE}` })
  .max(64, `That is too long for a time zone. ${HOW_TO_WRITE}`)
  .transform(refusalAsIssue(readTimeZone));

function readTimeZone(typed: string): string {
  const name = typed.trim().replace(/\s+/g, '_');
  if (/^(?:utc|gmt)?[+-]\d/i.test(name)) {
    throw new Refusal(`"${typed}" is an offset, which knows no clock changes. ${HOW_TO_WRITE}`);
  }
  try {
    // Temporal corrects the letter case only; Intl would also turn Asia/Kolkata into Asia/Calcutta.
    return new Temporal.ZonedDateTime(0n, name).timeZoneId;
  } catch {
    const guess = similarZone(name);
    const advice = guess ? `Did you mean "${guess}"?` : HOW_TO_WRITE;
    throw new Refusal(`"${typed}" is not a known time zone. ${advice}`);
  }
}

/** The zone of the same city, or else the only one whose city starts the same way. */
function similarZone(name: string): string | undefined {
  const city = cityOf(name);
  const similar = Intl.supportedValuesOf('timeZone').filter(
    (zone) => cityOf(zone).slice(0, 4) === city.slice(0, 4),
  );
  return similar.length === 1 ? similar[0] : similar.find((zone) => cityOf(zone) === city);
}

function cityOf(zone: string): string {
  return zone.slice(zone.lastIndexOf('/') + 1).toLowerCase();
}
