import { type Check, onEachDatabase } from './row.mts';

const scheduledPublish = onEachDatabase(
  {
    id: 'scheduled-publish',
    work: "an editor's scheduled publish",
    trial: 'scheduled-publish',
    count: 100,
    findings: [
      { label: 'starts after, median', unit: ' ms', of: 'medianMs' },
      { label: '99th percentile', unit: ' ms', of: 'p99Ms', atMost: 50 },
      { label: 'is live after, median', unit: ' ms', of: 'liveMs' },
    ],
  },
  ['postgres'],
);

const bulkPublish = onEachDatabase(
  {
    id: 'bulk-publish',
    work: '1,000 entries with a debounced rebuild',
    trial: 'bulk-publish',
    count: 1000,
    findings: [
      { label: 'calls for a bulk publish', unit: '', of: 'bulkCalls', atLeast: 1, atMost: 1 },
      { label: 'calls for unpublishing each', unit: '', of: 'eachCalls', atLeast: 1, atMost: 1 },
    ],
  },
  ['postgres'],
);

const archive = onEachDatabase(
  {
    id: 'archive',
    work: 'core::archive unpublishes 5,000 and 50,000 entries',
    trial: 'archive',
    count: 50_000,
    findings: [
      { label: 'rate over 5,000', unit: '/s', of: 'smallRate' },
      { label: 'rate over 50,000', unit: '/s', of: 'largeRate' },
      { label: 'added time for each entry', unit: '%', of: 'slowerPercent', atMost: 25 },
      { label: 'added to the heap in use', unit: ' MB', of: 'heldMegabytes', atMost: 10 },
      // A longer run gives V8 longer to let garbage pile up before it collects.
      { label: 'added to peak resident memory', unit: ' MB', of: 'peakMegabytes' },
      { label: 'content API meanwhile, 99th percentile', unit: ' ms', of: 'apiMs', atMost: 100 },
    ],
  },
  ['postgres'],
);

export const CONTENT_CHECKS: Check[] = [...scheduledPublish, ...bulkPublish, ...archive];
