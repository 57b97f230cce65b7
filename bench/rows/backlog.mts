import type { DatabaseKind } from '../../test/support/databases.mts';
import type { Burden } from '../trials/burden.mts';
import { type Check, onEachDatabase } from './row.mts';

/** "Flat" allows for the garbage collector's moods: a million jobs in memory would take far more. */
const FLAT_MEGABYTES = 50;

function burdened(burden: Burden, work: string, usual?: DatabaseKind[]): Check[] {
  const isLimited = burden !== 'long-transaction';
  return onEachDatabase(
    {
      id: `backlog-${burden}`,
      work,
      trial: 'burden',
      options: { burden },
      count: 30_000,
      findings: [
        { label: 'rate without', unit: '/s', of: 'freeRate' },
        { label: 'rate with', unit: '/s', of: 'rate' },
        { label: 'rate lost', unit: '%', of: 'lostPercent', atMost: isLimited ? 25 : undefined },
        {
          label: 'added to peak memory',
          unit: ' MB',
          of: 'addedMegabytes',
          atMost: isLimited ? FLAT_MEGABYTES : undefined,
        },
      ],
    },
    usual,
  );
}

export const BACKLOG_CHECKS: Check[] = [
  ...burdened('waiting', 'a million waiting'),
  ...burdened('future', 'a million in the future', ['postgres']),
  ...burdened('paused', 'a million ahead in a paused queue', ['postgres']),
  ...burdened('unknown', 'a million ahead of an unknown class', ['postgres']),
  ...burdened('stale-statistics', 'statistics from when the queue was empty', ['postgres']),
  // In SQLite as Strapi sets it up, an open transaction stops every writer.
  ...burdened('long-transaction', 'a long transaction held open', ['postgres']).filter(
    ({ entries }) => entries[0].store !== 'sqlite',
  ),
];
