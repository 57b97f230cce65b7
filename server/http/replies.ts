import type { Page } from '../engine/jobs/job-reader';
import type { Job, Task } from '../index';
import type { Phrase } from '../schedule';
import type { ListedTask } from '../service/task-calls';

/** What the routes answer with. The admin panel takes its types from here. */
export interface ListReply<Row> {
  data: Row[];
  meta: {
    pagination: { page: number; pageSize: number; pageCount: number; total: number };
  } & Pick<Page<Row>, 'isCapped' | 'isPartial'>;
}

export interface TaskReply extends Task {
  /** Whether the caller holds the permissions that this task's work amounts to. */
  permitted: boolean;
  /** `scheduleInWords` as data, for the panel to translate. */
  schedulePhrase: Phrase | null;
}

export type TaskRowReply = TaskReply & ListedTask;

export interface JobReply extends Job {
  /** Null if it has no task, or the caller may not see that. */
  taskName: string | null;
  /** Whether the caller holds the permissions that a retry amounts to. */
  permitted: boolean;
  /** Its parameters, result, log and errors are blank, since the caller may not read them. */
  isWithheld: boolean;
}

/** A job without the parts that can be large. */
export interface JobSummary extends Omit<
  JobReply,
  'params' | 'result' | 'log' | 'errors' | 'error' | 'event'
> {
  error: { message: string } | null;
}

export interface ContentTypeChoice {
  uid: string;
  displayName: string;
  hasDrafts: boolean;
  /** Those that hold a single value. */
  fields: { name: string; type: string; enum?: string[] }[];
}

export interface DocumentChoice {
  documentId: string;
  label: string;
}

export interface RoleReply {
  id: number;
  name: string;
  /** Null for all sites, and Global. */
  sites: string[] | null;
  /** Whether it holds any of the plugin's permissions. */
  hasAccess: boolean;
}

export function listReply<Row>(
  { results, total, ...bounds }: Page<Row>,
  { page, pageSize }: { page: number; pageSize: number },
): ListReply<Row> {
  const pageCount = Math.ceil(total / pageSize);
  return { data: results, meta: { pagination: { page, pageSize, pageCount, total }, ...bounds } };
}
