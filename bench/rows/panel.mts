import { type Check, DATABASES } from './row.mts';

const LIMITS_MS = { postgres: 100, sqlite: 250 };

const requests = (['postgres', 'sqlite'] as const).map((store): Check => ({
  id: `panel-${store}`,
  work: `${DATABASES.find((database) => database.store === store)!.name}: the admin page's slowest request, with 10,000 tasks, a million waiting jobs and a million records`,
  entries: [{ label: 'ours', store, trial: 'panel-requests', count: 1_000_000 }],
  findings: ['tasks', 'jobs', 'overview'].map((screen) => ({
    label: screen,
    unit: ' ms',
    of: screen,
    atMost: LIMITS_MS[store],
  })),
}));

const firstLoad: Check = {
  id: 'panel-first-load',
  work: "scripts in the admin's first load, gzipped, against the same site without the plugin",
  entries: [{ label: 'ours', store: 'sqlite', trial: 'first-load', count: 1 }],
  findings: [
    { label: 'without the plugin', unit: ' KB', of: 'bareKb' },
    { label: 'added', unit: ' KB', of: 'startKb', atMost: 15 },
    { label: 'added, with the homepage and its widget', unit: ' KB', of: 'homeKb', atMost: 15 },
  ],
};

export const PANEL_CHECKS: Check[] = [...requests, firstLoad];
