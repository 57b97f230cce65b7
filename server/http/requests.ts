import { errors } from '@strapi/utils';
import { z } from 'zod';

const paging = {
  page: z.coerce.number().int().min(1).max(1_000_000).default(1),
  pageSize: z.coerce.number().int().min(1).max(100).default(20),
};

// A query string has no null, and any word could be a site's key: so `site=` means Global.
const siteFilter = z
  .string()
  .transform((key) => key || null)
  .nullish();

export const taskListQuery = z.strictObject({ ...paging, site: siteFilter });

export const jobListQuery = z.strictObject({
  ...paging,
  site: siteFilter,
  state: z.enum(['waiting', 'running', 'succeeded', 'failed', 'cancelled', 'skipped']).optional(),
  taskId: z.string().optional(),
  taskClass: z.string().optional(),
  queue: z.string().optional(),
});

export const runDueBody = z.strictObject({ site: z.string().min(1).nullish() });

/** The parts of a task that decide who may save it. They are read before anything is validated. */
export const guardedFields = z.object({
  taskClass: z.string().optional(),
  params: z.record(z.string(), z.unknown()).optional(),
  triggers: z.array(z.object({ contentType: z.string() })).optional(),
});

const checkedByService = z.unknown().optional();

/** The fields that the panel may set. `key` is not one: it would take over a task of the code's. */
export const taskBody = z.strictObject({
  name: checkedByService,
  description: checkedByService,
  taskClass: checkedByService,
  params: checkedByService,
  schedule: checkedByService,
  triggers: z
    .array(z.strictObject({ contentType: z.string(), events: checkedByService }))
    .optional(),
  timeZone: checkedByService,
  startAt: checkedByService,
  endAt: checkedByService,
  site: z.string().nullish(),
  enabled: checkedByService,
  deleteAfterRun: checkedByService,
  missed: checkedByService,
  overlap: checkedByService,
});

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
