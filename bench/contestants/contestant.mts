import type { DatabaseSettings } from '../../test/support/databases.mts';
import type { Operator } from '../databases/operator.mts';
import type { Payload } from '../trials/payloads.mts';

export const CONCURRENCY = 24;
export const POOL_SIZE = 10;

export interface Entrant {
  /** Its file in this folder. */
  contestant: 'task-manager' | 'graphile-worker' | 'pg-boss' | 'bullmq' | 'plainjob' | 'sidequest';
  /** Each contestant's file says what these change. */
  variant: 'defaults' | 'tuned' | 'synced';
  /** Whether a job that succeeded leaves a record, where the contestant offers the choice. */
  keep: 'all' | 'failures';
}

export interface Setting extends Entrant {
  database: DatabaseSettings;
  folder: string;
  operator: Operator;
  handle(payload: Payload): void;
}

/** A job queue, reduced to what the trials compare. */
export interface Contestant {
  enqueue(payload: Payload): Promise<unknown>;
  enqueueMany(payloads: Payload[]): Promise<unknown>;
  start(): Promise<unknown>;
  stop(): Promise<unknown>;
  /** The jobs whose success is not committed, as the database tells it. */
  unfinished(): Promise<number>;
  /** For one that has started a process; the others just exit. */
  close?(): Promise<void>;
}

export async function openContestant(setting: Setting): Promise<Contestant> {
  const { open } = await import(`./${setting.contestant}.mts`);
  return open(setting);
}
