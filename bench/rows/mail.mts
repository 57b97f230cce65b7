import { type Check, onEachDatabase } from './row.mts';

const SUBSCRIBERS = 50_000;

const publish = onEachDatabase(
  {
    id: 'mail-publish',
    work: 'a publish that notifies 50,000',
    trial: 'mail-publish',
    count: SUBSCRIBERS,
    findings: [
      { label: 'a plain publish', unit: ' ms', of: 'plainMs' },
      { label: 'with the notification', unit: ' ms', of: 'notifyingMs' },
      {
        label: 'added time',
        unit: '%',
        of: (ours) => (ours.notifyingMs! / ours.plainMs! - 1) * 100,
        atMost: 25,
      },
    ],
  },
  ['postgres'],
);

const delivery = onEachDatabase(
  {
    id: 'mail-delivery',
    work: 'mailing 50,000 subscribers over ten connections',
    trial: 'mail-delivery',
    count: SUBSCRIBERS,
    findings: [
      { label: 'a bare nodemailer pool', unit: '/s', of: (_, bare) => bare.rate! },
      { label: 'core::notify', unit: '/s', of: 'rate' },
      {
        label: 'share of the bare pool',
        unit: '%',
        of: (ours, bare) => (ours.rate! / bare.rate!) * 100,
        atLeast: 70,
      },
      { label: 'live memory, beyond that for 10,000', unit: ' MB', of: 'addedHeld', atMost: 10 },
      { label: 'peak resident memory, beyond that for 10,000', unit: ' MB', of: 'addedPeak' },
    ],
  },
  ['postgres'],
).map((check): Check => {
  const [ours] = check.entries;
  const bare = { ...ours, label: 'bare pool', trial: 'mail-bare-pool', count: 15_000 };
  return { ...check, entries: [ours, bare] };
});

export const MAIL_CHECKS: Check[] = [...publish, ...delivery];
