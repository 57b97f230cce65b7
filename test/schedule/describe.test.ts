import { expect, test } from 'vitest';
import { describeSchedule, scheduleSchema } from '../../server/schedule';

test.each([
  [{ every: 1, unit: 'day' }, 'Every day'],
  [{ every: 15, unit: 'minute' }, 'Every 15 minutes'],
  [{ at: '2027-03-01T08:00Z' }, 'Once, on 1 March 2027 at 09:00'],
  [{ at: '2027-03-01 21:00:30' }, 'Once, on 1 March 2027 at 21:00:30'],
  [{ cron: '* * * * * *' }, 'Every second'],
  [{ cron: '@hourly' }, 'Every hour'],
  [{ cron: '*/15 * * * *' }, 'Every 15 minutes'],
  [{ cron: '*/45 * * * *' }, 'At 0 and 45 minutes past the hour'],
  [{ cron: '0 */2 * * *' }, 'On the hour, every 2 hours'],
  [{ cron: '0 9-17 * * *' }, 'Every hour, between 09:00 and 17:00'],
  [{ cron: '0 1-4,10-14 * * *' }, 'Every hour, at 01:00 through 04:00 and 10:00 through 14:00'],
  [{ cron: '0 1-13/2 * * *' }, 'At 01:00, 03:00, 05:00, 07:00, 09:00, 11:00 and 13:00'],
  [{ cron: '1 */3 * * *' }, 'At 1 minute past the hour, every 3 hours'],
  [{ cron: '5-10,20 * * * * *' }, 'At 5 through 10 and 20 seconds past the minute'],
  [{ cron: '*/30 0-5 * * * *' }, 'Every 30 seconds, minutes 0 through 5 past the hour'],
  [{ cron: '5 0 * * * *' }, 'At 5 seconds past the minute, on the hour'],
  [{ cron: '0 7 * * mon' }, 'At 07:00, only on Monday'],
  [{ cron: '30 0 9,17 * * 0,6' }, 'At 09:00:30 and 17:00:30, only on Saturday and Sunday'],
  [
    { cron: '*/15 9-17 * * 1-5' },
    'Every 15 minutes, from 09:00 to 17:59, only on Monday to Friday',
  ],
  [{ cron: '0 4 1 * mon' }, 'At 04:00, on day 1 of the month and also on Monday'],
  [{ cron: '0 4 1-31 * mon' }, 'At 04:00'],
  [{ cron: '0 4 */2 * mon' }, 'At 04:00, on odd days of the month, only if it is Monday'],
  [{ cron: '0 4 L 2 *' }, 'At 04:00, on the last day of the month, only in February'],
  [{ cron: '0 4 * * 1#2' }, 'At 04:00, only on the second Monday of the month'],
  [
    { calendar: { days: [13], weekdays: [5], hours: [18], minutes: [0] } },
    'At 18:00, on day 13 of the month, only if it is Friday',
  ],
])('%j reads "%s"', (schedule, words) => {
  expect(describeSchedule(scheduleSchema.parse(schedule), 'Europe/Berlin')).toBe(words);
});
