/** Remembers up to `limit` results. The limit matters because previews pass arbitrary input. */
export function memoize<Value>(
  limit: number,
  compute: (key: string) => Value,
): (key: string) => Value {
  const results = new Map<string, Value>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined) {
      result = compute(key);
      if (results.size >= limit) results.clear();
      results.set(key, result);
    }
    return result;
  };
}
