import type { Shape } from '../trials/shape.mts';
import { type Check, onEachDatabase } from './row.mts';

/** "In proportion" and "delays none" both leave this much to noise. */
const TOLERANCE = 0.1;

function shaped(id: string, work: string, count: number, options: Shape): Check[] {
  const findings = [{ label: 'drain, a record a job', unit: '/s', of: 'rate' }];
  return onEachDatabase({ id: `shape-${id}`, work, trial: 'shape', options, count, findings }, [
    'postgres',
  ]);
}

export const SHAPE_CHECKS: Check[] = [
  ...shaped('large', '20 KB payloads', 4000, { payloadBytes: 20_000 }),
  ...shaped('failures', '5% fail once and are retried', 40_000, { failEvery: 20 }),
  ...shaped('queues', 'twenty queues', 40_000, { queues: 20 }),
  ...onEachDatabase(
    {
      id: 'shape-workers',
      work: '50 ms jobs over several processes',
      trial: 'workers',
      count: 960,
      findings: [
        { label: 'one worker', unit: '/s', of: 'one' },
        { label: 'two workers', unit: 'x', of: 'twoTimes', atLeast: 2 * (1 - TOLERANCE) },
        { label: 'four workers', unit: 'x', of: 'fourTimes', atLeast: 4 * (1 - TOLERANCE) },
      ],
    },
    ['postgres'],
  ),
  ...onEachDatabase(
    {
      id: 'shape-slow-job',
      work: 'one slow job among fast ones',
      trial: 'slow-job',
      count: 30_000,
      findings: [
        { label: 'the fast ones alone', unit: ' ms', of: 'aloneMs' },
        { label: 'beside the slow one', unit: ' ms', of: 'besideMs' },
        { label: 'added', unit: '%', of: 'addedPercent', atMost: TOLERANCE * 100 },
      ],
    },
    ['postgres'],
  ),
];
