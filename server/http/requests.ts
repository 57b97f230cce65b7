import { errors } from '@strapi/utils';
import type { Context } from 'koa';
import { z } from 'zod';
import * as inputs from '../service/inputs';
import { JOB_STATES } from '../store/stored-job';
import { admissionOf } from './access/guard';

const paging = {
  page: z.coerce.number().int().min(1).max(1_000_000).default(1),
  pageSize: z.coerce.number().int().min(1).max(100).default(20),
};

// A query string has no null, and any word could be a site's key: so `site=` means Global.
const siteFilter = z
  .string()
  .transform((key) => key || null)
  .nullish();

const text = z.string().optional();

export const scopeQuery = z.strictObject({ site: siteFilter });
export const activityQuery = scopeQuery.extend({ period: inputs.period });
export const timelineQuery = activityQuery.extend(paging);
export const taskListQuery = scopeQuery.extend({ ...paging, ...inputs.taskFilter });

const jobFilter = scopeQuery.extend({
  taskId: text,
  taskClass: text,
  queue: text,
  from: text,
  to: text,
});

export const jobListQuery = jobFilter.extend({
  ...paging,
  state: z.enum(JOB_STATES).optional(),
  effort: z.enum(['quick', 'thorough']).default('quick'),
});
export const retryBody = jobFilter.extend(inputs.retryStep);
export const cancelBody = jobFilter.extend(inputs.cancelStep);

export const documentQuery = z.strictObject({
  contentType: z.string(),
  search: z.string().max(100).optional(),
  documentId: z.string().max(255).optional(),
});

export const roleSitesBody = z.strictObject({ sites: z.array(z.string()).max(1000).nullable() });

export const runDueBody = z.strictObject({ site: z.string().min(1).nullish() });

/** The parts of a task that decide who may save it. They are read before anything is validated. */
export const guardedFields = z.object({
  site: z.unknown().optional(),
  taskClass: z.string().optional(),
  params: z.record(z.string(), z.unknown()).optional(),
  triggers: z.array(z.looseObject({ contentType: z.string() })).optional(),
});

const checkedByService = z.unknown().optional();

/** The fields that the panel may set. `key` is not one: it would take over a task of the code's. */
export const taskBody = z.strictObject({
  name: checkedByService,
  description: checkedByService,
  taskClass: checkedByService,
  params: checkedByService,
  schedule: checkedByService,
  triggers: z.array(z.looseObject({ contentType: z.string() })).optional(),
  timeZone: checkedByService,
  startAt: checkedByService,
  endAt: checkedByService,
  site: z.string().nullish(),
  enabled: checkedByService,
  deleteAfterRun: checkedByService,
  missed: checkedByService,
  overlap: checkedByService,
});

export const taskEditBody = taskBody.extend({ revision: z.int().optional() });
export const previewBody = taskBody.pick({ taskClass: true, params: true, site: true });

export type TaskBody = z.infer<typeof taskBody>;

export interface FieldError {
  path: string[];
  message: string;
}

/** Throws what the service throws for bad input, so that a caller has one shape to read. */
export function refuse(fieldErrors: FieldError[]): never {
  const summary = fieldErrors
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ');
  throw new errors.ValidationError(summary, { errors: fieldErrors });
}

export function parseRequest<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): z.output<Schema> {
  const { success, data, error } = schema.safeParse(input ?? {});
  if (success) return data;
  return refuse(error.issues.map(({ path, message }) => ({ path: path.map(String), message })));
}

/** A query for the service, limited to the sites that the caller has. */
export function withinSites<Schema extends z.ZodObject>(
  ctx: Context,
  schema: Schema,
  input: unknown = ctx.query,
): z.output<Schema> & { sites: string[] | undefined } {
  return { ...parseRequest(schema, input), sites: admissionOf(ctx).sites };
}
