import { type Check, onEachDatabase } from './row.mts';

export const RUNNING_CHECKS: Check[] = [
  ...onEachDatabase(
    {
      id: 'command',
      work: 'strapi-tasks, from start to exit',
      trial: 'command',
      count: 100,
      findings: [
        { label: 'list of 100 tasks', unit: ' ms', of: 'listMs', atMost: 3000 },
        { label: 'run, with nothing to do', unit: ' ms', of: 'idleRunMs', atMost: 3000 },
        { label: 'run, with 100 tasks due', unit: ' ms', of: 'busyRunMs' },
      ],
    },
    ['postgres'],
  ),
  ...onEachDatabase(
    {
      id: 'request-runner',
      work: 'a content API request, with checks after responses',
      trial: 'request-runner',
      count: 400,
      findings: [
        { label: 'median, with no runner', unit: ' ms', of: 'baseMs' },
        { label: 'added to the median', unit: ' ms', of: 'addedMs', atMost: 1 },
        { label: 'added to the 99th percentile', unit: ' ms', of: 'addedP99Ms' },
      ],
    },
    ['postgres'],
  ),
  ...onEachDatabase(
    {
      id: 'urls',
      work: 'the URLs, behind 10,000 records',
      trial: 'urls',
      count: 10_000,
      findings: [
        { label: 'tick, with nothing to do', unit: ' ms', of: 'idleTickMs' },
        { label: 'tick, with one task due', unit: ' ms', of: 'busyTickMs' },
        { label: 'feed', unit: ' ms', of: 'feedMs' },
        { label: 'health', unit: ' ms', of: 'healthMs' },
        { label: 'metrics', unit: ' ms', of: 'metricsMs' },
      ],
    },
    ['postgres'],
  ),
];
