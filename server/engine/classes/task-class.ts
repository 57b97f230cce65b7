import { z } from 'zod';
import { type ScheduleInput, scheduleSchema } from '../../schedule';
import type { ContentEventName, Trigger } from '../../store/stored-trigger';
import { callback, MAX_TIMER_MS, options, queueName } from '../fields';
import { triggerSchema } from './trigger-schema';

export interface ContentEvent {
  name: ContentEventName;
  contentType: string;
  documentId: string;
  locale: string | null;
  /** What the class's `onTrigger` noted. */
  snapshot?: unknown;
}

type WriteLine = (message: unknown, ...more: unknown[]) => void;

/** What a handler is given. */
export interface JobContext<Params = Record<string, unknown>> {
  readonly params: Params;
  /** Aborted on a timeout, a cancel, a shutdown, and when the job was given to another worker. */
  readonly signal: AbortSignal;
  /** Writes to the job's log, formatting as `console.log` does. */
  readonly log: WriteLine & Record<'info' | 'warn' | 'error', WriteLine>;
  readonly progress: (done: number, total?: number) => void;
  readonly checkpoint: {
    /** What this job last saved, in this attempt or an earlier one. */
    readonly value: unknown;
    /** Joins the surrounding Strapi transaction, so it can commit with the work that it marks. */
    save(value: unknown): Promise<void>;
  };
  readonly job: {
    id: string;
    taskClass: string;
    queue: string;
    /** From 1. */
    attempt: number;
    /** The `documentId` of the task that made the job. */
    taskId: string | null;
    /** The occurrence of the task's schedule that this job is for. */
    scheduledAt: Date | null;
  };
  readonly site: string | null;
  readonly event: ContentEvent | null;
}

export interface Permission {
  action: string;
  subject?: string;
}

/** What the admin form offers for a new task of a class. */
export interface Suggestions {
  schedule?: ScheduleInput;
  /** Without a `contentType`, that of the task's parameters is meant. */
  triggers?: (Omit<Trigger, 'contentType'> & { contentType?: string })[];
}

/** What a run would touch: the first few items, and how many there are in all. */
export interface Preview {
  items: { label: string; detail?: string }[];
  total: number;
}

export interface Preparation {
  /** The event is not debounced. A snapshot or a delay implies it. */
  ownJob?: boolean;
  /** JSON, which the handler gets as `event.snapshot`. */
  snapshot?: unknown;
  /** The job waits this long before it starts. */
  delayMs?: number;
}

export interface TaskClass<Params = Record<string, unknown>> {
  name: string;
  description?: string;
  params?: z.ZodType<Params>;
  queue?: string;
  maxAttempts?: number;
  /** Milliseconds to wait after the attempt with this number has failed. */
  backoff?(attempt: number): number;
  timeoutMs?: number;
  keep?: 'all' | 'failures';
  /** Its checkpoint makes a stop free, so a worker that is leaving gives the job back at once. */
  interruptible?: boolean;
  /** Throws if something that the class needs is broken. */
  check?(): unknown;
  /** A class that is not available is not offered in the admin panel. */
  available?(): boolean | Promise<boolean>;
  /** The Strapi permissions that the work amounts to. Without it, only Super Admins may use it. */
  permissions?(params: Params): Permission[] | Promise<Permission[]>;
  suggests?: Suggestions;
  /** Lists what a run would touch now, and changes nothing. */
  preview?(context: { params: Params; site: string | null }): Preview | Promise<Preview>;
  /** Called before an update or a publish replaces the entry. `onTrigger` gets what it gives. */
  beforeTrigger?(context: { params: Params; event: ContentEvent }): unknown;
  /** Called within the content's write, and before a delete or an unpublish takes the entry away. */
  onTrigger?(context: {
    params: Params;
    event: ContentEvent;
    before?: unknown;
  }): Preparation | undefined | Promise<Preparation | undefined>;
  run(context: JobContext<Params>): unknown;
}

/** Thrown by a handler to fail its job at once, whatever attempts are left. */
export class PermanentError extends Error {
  override name = 'PermanentError';
}

/** Thrown by a handler that knows when to try again: the delay replaces its class's backoff. */
export class RetryLaterError extends Error {
  override name = 'RetryLaterError';

  constructor(
    message: string,
    readonly delayMs: number,
  ) {
    super(message);
  }
}

type Hook<Name extends keyof TaskClass> = NonNullable<TaskClass<unknown>[Name]>;

export const taskClassSchema = options({
  name: z
    .string()
    .max(100)
    .regex(/^[\w-]+::[\w.:/-]+$/, 'Write it as "app::name", or as "<plugin>::name" in a plugin'),
  description: z.string().optional(),
  params: z
    .instanceof(z.ZodType, { error: 'Expected a Zod 4 schema, such as z.object({…})' })
    .optional(),
  queue: queueName.default('default'),
  maxAttempts: z.int().min(1).max(1000).default(3),
  backoff: callback<Hook<'backoff'>>().optional(),
  timeoutMs: z
    .number()
    .positive()
    .max(MAX_TIMER_MS)
    .default(30 * 60_000),
  keep: z.enum(['all', 'failures']).default('all'),
  interruptible: z.boolean().default(false),
  check: callback<Hook<'check'>>().optional(),
  available: callback<Hook<'available'>>().optional(),
  permissions: callback<Hook<'permissions'>>().optional(),
  suggests: options({
    schedule: scheduleSchema.optional(),
    triggers: z.array(triggerSchema.partial({ contentType: true })).optional(),
  }).optional(),
  preview: callback<Hook<'preview'>>().optional(),
  beforeTrigger: callback<Hook<'beforeTrigger'>>().optional(),
  onTrigger: callback<Hook<'onTrigger'>>().optional(),
  run: callback<Hook<'run'>>(),
});
