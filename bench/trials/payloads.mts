export interface Payload {
  index: number;
  to: string;
}

export const BATCH_SIZE = 1000;
const FILLERS = 3;

export const payloadOf = (index: number): Payload => ({ index, to: `reader-${index}@example.com` });

export function* batchesOf(count: number, size = BATCH_SIZE): Generator<Payload[]> {
  for (let first = 0; first < count; first += size) {
    yield Array.from({ length: Math.min(size, count - first) }, (_, at) => payloadOf(first + at));
  }
}

/** Lets each of several callers take the next item as soon as it is done with its last. */
export async function shareOut<Item>(
  items: IterableIterator<Item>,
  callers: number,
  call: (item: Item) => Promise<unknown>,
): Promise<void> {
  await Promise.all(
    Array.from({ length: callers }, async () => {
      for (const item of items) await call(item);
    }),
  );
}

/** Enqueues the jobs of a drain. It is not timed, so it overlaps its inserts. */
export function fill(
  count: number,
  enqueueMany: (batch: Payload[]) => Promise<unknown>,
): Promise<void> {
  return shareOut(batchesOf(count), FILLERS, enqueueMany);
}
