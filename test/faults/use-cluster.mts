import { expect, onTestFinished } from 'vitest';
import type { JobState } from '../../server/index.ts';
import type { DatabaseSettings } from '../support/databases.mts';
import { Cluster, type Instance } from '../support/instances.mts';
import { eventually } from '../support/use-site.mts';

export const LEASE_MS = 2000;

export async function useCluster(
  config: Record<string, unknown> = {},
  database?: DatabaseSettings,
) {
  const cluster = await Cluster.create({ leaseMs: LEASE_MS, intervalMs: 200, ...config }, database);
  onTestFinished(() => cluster.close());
  return cluster;
}

export const numbered = (count: number, more = {}) =>
  Array.from({ length: count }, (_, n) => ({ n, ...more }));

export const reaches = ({ tasks }: Instance, id: string, state: JobState) =>
  eventually(async () => {
    const job = await tasks.getJob(id);
    expect(job?.state).toBe(state);
    return job!;
  }, 30_000);

export const counted = ({ tasks }: Instance, counts: Partial<Record<JobState, number>>) =>
  eventually(async () => expect(await tasks.counts()).toMatchObject(counts), 45_000);
