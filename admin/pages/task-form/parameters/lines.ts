/** A list of strings, one on each line; or as JSON, where lines would not give the same list back. */
export function toLines(list: string[]): string {
  const [lines, json] = [list.join('\n'), JSON.stringify(list)];
  return JSON.stringify(fromLines(lines)) === json ? lines : json;
}

export function fromLines(typed: string): unknown[] {
  try {
    const list: unknown = JSON.parse(typed);
    if (Array.isArray(list)) return list;
  } catch {
    // It is lines, then.
  }
  return typed
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}
