/** Ascending numbers as `[first, last]` pairs: three or more in a row make one, the rest one each. */
export function toRanges(values: readonly number[]): [first: number, last: number][] {
  const ranges: [number, number][] = [];
  for (const value of values) {
    const current = ranges.at(-1);
    if (current?.[1] === value - 1) current[1] = value;
    else ranges.push([value, value]);
  }
  return ranges.flatMap(([first, last]): [number, number][] =>
    last - first === 1
      ? [
          [first, first],
          [last, last],
        ]
      : [[first, last]],
  );
}
