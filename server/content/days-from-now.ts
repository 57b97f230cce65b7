import type { Core } from '@strapi/strapi';
import { runtimeOf } from '../service/runtime';
import type { Attribute } from './models';

/** The value that a date field has so many days from now. Days are those of the configured zone. */
export function daysFromNow(strapi: Core.Strapi, { type }: Attribute, days: number): string {
  const then = Temporal.Now.zonedDateTimeISO(runtimeOf(strapi).settings.timeZone).add({ days });
  return type === 'date'
    ? then.toPlainDate().toString()
    : new Date(then.epochMilliseconds).toISOString();
}
