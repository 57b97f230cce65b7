export type Value = string | number | null;

/** How to fill a table from a list of items, a column at a time. */
export type Columns<Item> = Record<string, Column<Item>>;

export interface Column<Item> {
  type: 'uuid' | 'text' | 'int' | 'bigint';
  /** Text never holds a control character: names are validated, and JSON escapes them. */
  of(item: Item): Value;
}

/** Well under the smallest default `max_allowed_packet`, and quick to build. */
const STATEMENT_BYTES = 2_000_000;
const BYTES_AROUND_JSON = 200;

/** Splits items so that one statement carries each part. */
export function splitForStatements<Item>(
  items: Item[],
  jsonBytes: (item: Item) => number,
): Item[][] {
  const parts: Item[][] = [];
  let bytes = Infinity;
  for (const item of items) {
    const itemBytes = jsonBytes(item) + BYTES_AROUND_JSON;
    if (bytes + itemBytes > STATEMENT_BYTES) {
      parts.push([]);
      bytes = 0;
    }
    parts.at(-1)!.push(item);
    bytes += itemBytes;
  }
  return parts;
}
