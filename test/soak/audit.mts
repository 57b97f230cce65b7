import assert from 'node:assert/strict';
import type { Counts } from '../../server/index.ts';
import type { TraceLine } from '../support/instances.mts';

export interface Books {
  acknowledged: Record<'app::work' | 'app::once' | 'app::ordered', string[]>;
  /** What the handlers wrote down as they began, in the order in which they did. */
  starts: TraceLine[];
  records: Record<string, unknown>[];
  counts: Counts;
}

/** Throws if a guarantee was broken, and gives the figures otherwise. */
export function audit({ acknowledged, starts, records, counts }: Books): Record<string, number> {
  const recordsById = Map.groupBy(records, (record) => record.document_id as string);
  const startsById = Map.groupBy(starts, (start) => start.id);
  const ids = Object.values(acknowledged).flat();

  assert.deepEqual(
    ids.filter((id) => !recordsById.has(id)),
    [],
    'Jobs were lost',
  );
  assert.equal(recordsById.size, records.length, 'A job has two outcomes');
  assert.equal(
    counts.succeeded + counts.failed,
    records.length,
    'The counts differ from the records',
  );

  const { succeeded = [], failed = [] } = Object.groupBy(
    records,
    (record) => record.state as string,
  );
  const isUnstarted = (record: Books['records'][0]) =>
    !startsById.has(record.document_id as string);
  assert.deepEqual(succeeded.filter(isUnstarted), [], 'A job succeeded without running');
  assert.deepEqual(
    failed.filter((record) => record.task_class !== 'app::once'),
    [],
    'A job that may repeat failed',
  );
  const repeated = ids.filter((id) => startsById.get(id)?.[1]);
  const once = new Set(acknowledged['app::once']);
  assert.deepEqual(
    repeated.filter((id) => once.has(id)),
    [],
    'A one-attempt job started twice',
  );

  const slots = records
    .filter((record) => record.task_id)
    .map((record): number => JSON.parse(record.notes as string).scheduledAt)
    .sort((a, b) => a - b);
  assert(slots.length > 0, 'The task never fired');
  assert.deepEqual(
    slots,
    slots.map((_, n) => slots[0]! + n * 1000),
    'An occurrence is doubled or missing',
  );

  // After a fault the queue goes back to its first unrecorded job, but it never skips ahead.
  const ordered = new Set(acknowledged['app::ordered']);
  let previous = -1;
  const inOrder = starts.filter(({ id }) => ordered.has(id));
  for (const [index, { n }] of inOrder.entries()) {
    const around = (): string => JSON.stringify(inOrder.slice(Math.max(0, index - 5), index + 5));
    if (n! > previous + 1)
      assert.fail(`The exclusive queue started job ${n} too soon: ${around()}`);
    previous = Math.max(previous, n!);
  }
  const finishing = records.filter((record) => ordered.has(record.document_id as string));
  finishing.sort((a, b) => Number(a.id) - Number(b.id));
  assert.deepEqual(
    finishing.map((record) => record.document_id),
    [...ordered],
    'The exclusive queue ended out of order',
  );

  return {
    jobs: ids.length,
    outcomes: records.length - slots.length,
    occurrences: slots.length,
    'ran more than once': repeated.length,
    'one-attempt jobs interrupted': failed.length,
    'jobs in the exclusive queue': ordered.size,
  };
}
