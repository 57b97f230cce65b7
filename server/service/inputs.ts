import { validate as isUuid } from 'uuid';
import { z } from 'zod';
import { callback, options, queueName, siteKey } from '../engine/fields';
import { MAX_PRIORITY } from '../engine/jobs/new-job';
import { scheduleSchema, timeZoneSchema } from '../schedule';
import { isListed, type SiteList } from '../store/reading/site-list';
import { TASK_ORDERS, TASK_STATUSES } from '../store/reading/task-search';
import { JOB_STATES } from '../store/stored-job';
import { triggerSchema } from './trigger-rules';

const LAST_INSTANT = Date.UTC(9999, 11, 31);

/** To epoch milliseconds. Text needs an offset: without one it would mean the server's zone. */
const instant = z
  .union(
    [
      z.date(),
      z.int(),
      z.iso.datetime({ offset: true }),
      z.iso.datetime({ offset: true, precision: -1 }),
    ],
    {
      error:
        'Expected a valid Date, epoch milliseconds, or a time with its offset such as 2027-03-01T09:00:00+01:00',
    },
  )
  .transform((time) => new Date(time).getTime())
  .refine((time) => time >= 0 && time <= LAST_INSTANT, 'Must lie between the years 1970 and 9999');

const text = (maxLength: number): z.ZodString =>
  z
    .string()
    .max(maxLength)
    .regex(/^[^\0\p{Cs}]*$/u, 'Holds a NUL or half an emoji, which databases refuse');

export const taskKey = text(190).min(1);
export const documentId = text(255).min(1);
export const listener = callback<() => unknown>();

/** Undefined if it cannot be the id of any job. */
export const jobId = z.string().transform((id) => (isUuid(id) ? id.toLowerCase() : undefined));

const placement = {
  runAt: instant.optional(),
  priority: z.int().min(-MAX_PRIORITY).max(MAX_PRIORITY).optional(),
  queue: queueName.optional(),
  site: siteKey.nullish(),
};

export const enqueueManyOptions = options(placement);
export const enqueueOptions = options({
  ...placement,
  key: z.string().min(1).max(1000).optional(),
});
export type EnqueueOptions = z.input<typeof enqueueOptions>;

export const paramsList = z.custom<unknown[]>(
  Array.isArray,
  'Expected a list of parameter objects',
);

const taskFields = {
  key: taskKey.nullable(),
  name: text(255).trim().min(1),
  description: text(10_000).nullable(),
  taskClass: z.string(),
  params: z.unknown(),
  schedule: scheduleSchema.nullable(),
  triggers: z.array(triggerSchema).max(100),
  timeZone: timeZoneSchema,
  startAt: instant.nullable(),
  endAt: instant.nullable(),
  site: siteKey.nullable(),
  enabled: z.boolean(),
  deleteAfterRun: z.boolean(),
  missed: z.enum(['once', 'all', 'skip']),
  overlap: z.enum(['skip', 'wait', 'allow']),
};

export const taskChanges = options(taskFields).partial();
export const taskInput = taskChanges.extend({ taskClass: taskFields.taskClass });
export type TaskInput = z.input<typeof taskInput>;

export const siteFilter = options({ site: siteKey.nullish() });
export const countFilter = options({
  ...siteFilter.shape,
  queue: queueName.optional(),
  taskClass: text(100).optional(),
});

const paging = {
  page: z.int().min(1).max(1_000_000).default(1),
  pageSize: z.int().min(1).max(1000).default(20),
};

const scope = { ...siteFilter.shape, sites: z.array(siteKey).optional() };

/** `sites` limits a read to some sites, and `site` chooses among what is left. */
function withSiteList<Given extends z.output<z.ZodObject<typeof scope>>>({
  site,
  sites,
  ...rest
}: Given): Omit<Given, 'site' | 'sites'> & { sites: SiteList } {
  if (site === undefined) return { ...rest, sites: sites && [...new Set(sites)] };
  return { ...rest, sites: isListed(sites, site) ? [site] : [] };
}

export const scopeQuery = options(scope).transform(withSiteList);

export const taskFilter = {
  search: text(100).optional(),
  taskClass: text(100).optional(),
  status: z.enum(TASK_STATUSES).optional(),
  sort: z.enum(TASK_ORDERS).default('name'),
  direction: z.enum(['asc', 'desc']).default('asc'),
};
export const taskQuery = options({
  ...scope,
  ...paging,
  ...taskFilter,
  skipsNamesOf: z.array(z.string()).max(10).optional(),
}).transform(withSiteList);

const jobFilter = {
  ...countFilter.shape,
  ...scope,
  taskId: documentId.optional(),
  from: instant.optional(),
  to: instant.optional(),
};

export const jobQuery = options({
  ...jobFilter,
  ...paging,
  state: z.enum(JOB_STATES).optional(),
  effort: z.enum(['exact', 'thorough', 'quick']).default('exact'),
}).transform(withSiteList);

const cursor = options({ startedAt: instant, skip: z.int().min(0) }).optional();

export const cancelStep = { state: z.enum(['waiting', 'running']), cursor };
export const retryStep = { state: z.enum(['failed', 'cancelled', 'skipped']), cursor };
export const cancelQuery = options({ ...jobFilter, ...cancelStep }).transform(withSiteList);
export const retryQuery = options({ ...jobFilter, ...retryStep }).transform(withSiteList);

export const period = z.enum(['hour', 'day', 'week']).default('day');
export const activityQuery = options({ ...scope, period }).transform(withSiteList);
export const timelineQuery = options({ ...scope, period, ...paging }).transform(withSiteList);

export const forecastInput = options({
  documentId: documentId.optional(),
  schedule: scheduleSchema,
  timeZone: timeZoneSchema.optional(),
  startAt: instant.nullable().default(null),
  endAt: instant.nullable().default(null),
});

export const revision = z.int().optional();

export const nextRunsOptions = options({
  timeZone: timeZoneSchema.optional(),
  after: instant.optional(),
  count: z.int().min(0).max(100_000).default(1),
  startAt: instant.nullish(),
});
