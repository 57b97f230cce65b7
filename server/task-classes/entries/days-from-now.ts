import type { Attribute } from '../../models';

/** The value that a date field has so many days from now. */
export function daysFromNow(timeZone: string, { type }: Attribute, days: number): string {
  const then = Temporal.Now.zonedDateTimeISO(timeZone).add({ days });
  return type === 'date'
    ? then.toPlainDate().toString()
    : new Date(then.epochMilliseconds).toISOString();
}
