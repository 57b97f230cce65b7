/** By nearest rank, so the answer is always a value that was measured. */
export function percentile(values: readonly number[], rank: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.ceil((rank / 100) * sorted.length) - 1] ?? NaN;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}

/** The rate of `count` things since a reading of `performance.now()`. */
export function perSecond(count: number, since: number): number {
  return (count * 1000) / (performance.now() - since);
}
