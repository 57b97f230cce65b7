import type { Schedule } from '../schedule';
import type { FinalState } from './stored-job';
import type { Trigger } from './stored-trigger';

export interface LastRun<Time = number> {
  jobId: string;
  state: FinalState;
  startedAt: Time | null;
  finishedAt: Time;
  error: string | null;
  /** The states of up to nine runs before it, newest first. */
  earlier: FinalState[];
}

/** What the author of a task decides. */
export interface TaskDefinition {
  key: string | null;
  name: string;
  description: string | null;
  taskClass: string;
  /** JSON, with its secrets encrypted. */
  params: string;
  schedule: Schedule | null;
  triggers: Trigger[];
  timeZone: string;
  startAt: number | null;
  endAt: number | null;
  site: string | null;
  enabled: boolean;
  deleteAfterRun: boolean;
  missed: 'once' | 'all' | 'skip';
  overlap: 'skip' | 'wait' | 'allow';
}

export interface StoredTask extends TaskDefinition {
  documentId: string;
  /** Its class's queue, for an instance that lacks the class. */
  queue: string;
  nextRunAt: number | null;
  /** What an `every` schedule counts from. */
  countFrom: number | null;
  lastRun: LastRun | null;
  /** What code last declared for `enabled`; null for a task that code does not declare. */
  declaredEnabled: boolean | null;
  /** It came from another installation, and has not been released or declared here. */
  imported: boolean;
  /** Imported, and of a class that must wait for its release. */
  held: boolean;
  revision: number;
}

export type TaskRow = Record<string, unknown>;

const toTime = (value: unknown): number | null => (value === null ? null : Number(value));
const fromJson = <Parsed>(value: unknown): Parsed | null => JSON.parse(String(value));

export function toTask(row: TaskRow): StoredTask {
  return {
    documentId: row.document_id as string,
    key: row.key as string | null,
    name: row.name as string,
    description: row.description as string | null,
    taskClass: row.task_class as string,
    queue: row.queue as string,
    params: row.params as string,
    schedule: fromJson(row.schedule),
    triggers: fromJson(row.triggers) ?? [],
    timeZone: row.time_zone as string,
    startAt: toTime(row.start_at),
    endAt: toTime(row.end_at),
    site: row.site as string | null,
    enabled: Boolean(row.enabled),
    deleteAfterRun: Boolean(row.delete_after_run),
    missed: row.missed as StoredTask['missed'],
    overlap: row.overlap as StoredTask['overlap'],
    nextRunAt: toTime(row.next_run_at),
    countFrom: toTime(row.count_from),
    lastRun: fromJson(row.last_run),
    declaredEnabled: row.declared_enabled === null ? null : Boolean(row.declared_enabled),
    imported: !Number(row.is_made_here),
    held: !Number(row.is_ours),
    revision: Number(row.revision),
  };
}

/** All but `lastRun`, which only the end of a job writes. */
export function toRow(task: StoredTask): TaskRow {
  return {
    document_id: task.documentId,
    key: task.key,
    name: task.name,
    description: task.description,
    task_class: task.taskClass,
    queue: task.queue,
    params: task.params,
    schedule: task.schedule && JSON.stringify(task.schedule),
    triggers: JSON.stringify(task.triggers),
    has_triggers: task.triggers.length > 0,
    time_zone: task.timeZone,
    start_at: task.startAt,
    end_at: task.endAt,
    site: task.site,
    enabled: task.enabled,
    delete_after_run: task.deleteAfterRun,
    missed: task.missed,
    overlap: task.overlap,
    next_run_at: task.nextRunAt,
    count_from: task.countFrom,
    declared_enabled: task.declaredEnabled,
    revision: task.revision,
  };
}
