import type { z } from 'zod';
import type { Permission } from '../engine/classes/task-class';
import { parseInput } from '../engine/input-error';
import { recordsAt, recordSearch } from '../store/reading/record-search';
import { Walker } from '../store/reading/search';
import * as records from '../store/records';
import { permissionsForStored } from './class-calls';
import * as inputs from './inputs';
import type { Runtime } from './runtime';

/** One step of the work on all jobs that match a filter. */
export interface BulkStep {
  count: number;
  /** Those that `isAllowed` turned down. */
  refused: number;
  /** To be passed to the next step. Null after the last. */
  cursor: { startedAt: number; skip: number } | null;
}

/** Is given what a job's work amounts to: null if its class does not say. */
type Guard = (required: Permission[] | null) => Promise<boolean>;

/** Jobs that come to match after the first step are left alone, so the steps come to an end. */
export interface BulkJobCalls {
  cancelMatching(query: z.input<typeof inputs.cancelQuery>): Promise<BulkStep>;
  retryMatching(query: z.input<typeof inputs.retryQuery>, isAllowed?: Guard): Promise<BulkStep>;
  /** What retrying a finished job amounts to. Null if that is not known. */
  permissionsForJob(id: string): Promise<Permission[] | null>;
}

const CANCELS_PER_STEP = 1000;
const RETRIES_PER_STEP = 200;

export function bulkJobCalls(runtime: Runtime): BulkJobCalls {
  const { registry } = runtime;

  return {
    async cancelMatching(given) {
      const { state, cursor, ...query } = parseInput(inputs.cancelQuery, given);
      const { control } = runtime.engine;
      if (state === 'running') {
        return { count: await control.cancelRunning(query), refused: 0, cursor: null };
      }
      // Ids go by this machine's clock, and not by the database's.
      const next = cursor ?? { startedAt: Date.now(), skip: 0 };
      const { count, hasMore } = await control.cancelWaiting(
        query,
        next.startedAt,
        CANCELS_PER_STEP,
      );
      return { count, refused: 0, cursor: hasMore ? next : null };
    },

    async retryMatching(given, isAllowed) {
      const { cursor, ...query } = parseInput(inputs.retryQuery, given);
      const { around, control } = runtime.engine;
      const { startedAt, skip } = cursor ?? { startedAt: around.clock.now(), skip: 0 };
      const search = recordSearch({ ...query, to: Math.min(query.to ?? Infinity, startedAt) });
      // The oldest first, so that they run again in the order in which they ran.
      const rowIds = await around.database.run((sql) =>
        new Walker(sql, { ...search, direction: 'asc' }).ids<number>({
          offset: skip,
          limit: RETRIES_PER_STEP,
        }),
      );

      const refused = new Set<number>();
      if (isAllowed) {
        for (const { rowId, job } of await around.database.run((sql) => recordsAt(sql, rowIds))) {
          if (!(await isAllowed(await permissionsForStored(registry, job)))) refused.add(rowId);
        }
      }
      const count = await control.retryRows(rowIds.filter((rowId) => !refused.has(rowId)));
      const next = { startedAt, skip: skip + refused.size };
      return {
        count,
        refused: refused.size,
        cursor: rowIds.length === RETRIES_PER_STEP ? next : null,
      };
    },

    async permissionsForJob(id) {
      const record = await runtime.engine.around.database.run((sql) => records.find(sql, id));
      return record ? permissionsForStored(registry, record.job) : null;
    },
  };
}
