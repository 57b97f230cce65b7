import { type Check, onEachDatabase } from './row.mts';

const contentApi = onEachDatabase({
  id: 'content-api',
  work: 'a content API request during a drain',
  trial: 'content-api',
  count: 100_000,
  findings: [
    { label: '99th percentile, idle', unit: ' ms', of: 'idleMs' },
    { label: '99th percentile, draining', unit: ' ms', of: 'drainingMs' },
    { label: 'added', unit: ' ms', of: 'addedMs', atMost: 25 },
    { label: 'jobs meanwhile', unit: '/s', of: 'rate' },
  ],
});

const saves = onEachDatabase(
  {
    id: 'save',
    work: 'saving an entry',
    trial: 'save',
    options: { enabled: true },
    count: 160,
    findings: [
      { label: 'queries without the plugin', unit: '', of: (_, bare) => bare.noneQueries! },
      {
        label: 'extra queries, no trigger',
        unit: '',
        of: (ours, bare) => ours.noneQueries! - bare.noneQueries!,
        atMost: 0,
      },
      {
        label: 'extra queries, a trigger on another event',
        unit: '',
        of: (ours, bare) => ours.otherQueries! - bare.noneQueries!,
        atMost: 0,
      },
      {
        label: 'extra queries, a matching trigger',
        unit: '',
        of: (ours, bare) => ours.matchingQueries! - bare.noneQueries!,
      },
      { label: 'time, no trigger', unit: ' ms', of: 'noneMs' },
      {
        label: 'added time, a trigger on another event',
        unit: '%',
        of: (ours) => (ours.otherMs! / ours.noneMs! - 1) * 100,
      },
      {
        label: 'added time, a matching trigger',
        unit: '%',
        of: (ours) => (ours.matchingMs! / ours.noneMs! - 1) * 100,
        atMost: 15,
      },
    ],
  },
  ['postgres'],
).map((check): Check => {
  const [ours] = check.entries;
  return {
    ...check,
    entries: [ours, { ...ours, label: 'no plugin', options: { enabled: false } }],
  };
});

const idle = onEachDatabase(
  {
    id: 'idle',
    work: 'idle, against the same site without the plugin',
    trial: 'idle',
    count: 10_000,
    findings: [
      { label: 'added CPU, of a core', unit: '%', of: 'cpuPercent', atMost: 0.5 },
      { label: 'added queries', unit: '/s', of: 'queriesPerSecond', atMost: 3 },
      { label: 'boot without the plugin', unit: ' ms', of: 'baseBootMs' },
      { label: 'added to boot', unit: ' ms', of: 'bootMs', atMost: 100 },
      { label: 'added resident memory', unit: ' MB', of: 'megabytes', atMost: 20 },
    ],
  },
  ['postgres'],
);

export const SITE_CHECKS: Check[] = [...contentApi, ...saves, ...idle];
