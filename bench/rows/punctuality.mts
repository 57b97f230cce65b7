import { type Check, type Finding, onEachDatabase } from './row.mts';

const delayWithin = (atMost: number): Finding[] => [
  { label: 'median delay', unit: ' ms', of: 'medianMs' },
  { label: '99th percentile', unit: ' ms', of: 'p99Ms', atMost },
];

export const PUNCTUALITY_CHECKS: Check[] = [
  ...onEachDatabase(
    {
      id: 'due',
      work: 'a due task starts',
      trial: 'due-tasks',
      count: 150,
      findings: delayWithin(25),
    },
    ['postgres'],
  ),
  {
    id: 'other-process-postgres',
    work: 'PostgreSQL: a job from another process starts',
    entries: [{ label: 'ours', trial: 'other-process', store: 'postgres', count: 200 }],
    findings: delayWithin(10),
  },
  ...onEachDatabase(
    {
      id: 'due-together',
      work: '10,000 tasks due in one second',
      trial: 'due-together',
      count: 10_000,
      findings: [{ label: 'the last starts after', unit: ' ms', of: 'lastStartMs', atMost: 3000 }],
    },
    ['postgres'],
  ),
];
