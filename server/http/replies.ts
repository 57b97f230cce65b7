import type { Job, Task } from '../index';

/** What the routes answer with. The admin panel takes its types from here. */
export interface ListReply<Row> {
  data: Row[];
  meta: { pagination: { page: number; pageSize: number; pageCount: number; total: number } };
}

export interface TaskReply extends Task {
  /** Whether the caller holds the permissions that this task's work amounts to. */
  permitted: boolean;
}

/** A job without the parts that can be large. */
export interface JobSummary extends Omit<
  Job,
  'params' | 'result' | 'log' | 'errors' | 'error' | 'event'
> {
  error: { message: string } | null;
  taskName: string | null;
}

export interface ContentTypeChoice {
  uid: string;
  displayName: string;
}

export function listReply<Row>(
  data: Row[],
  total: number,
  { page, pageSize }: { page: number; pageSize: number },
): ListReply<Row> {
  const pageCount = Math.ceil(total / pageSize);
  return { data, meta: { pagination: { page, pageSize, pageCount, total } } };
}
