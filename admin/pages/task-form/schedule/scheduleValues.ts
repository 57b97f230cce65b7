import type { Task } from '../../../api/tasks';

export const scheduleKinds = ['every', 'cron', 'calendar', 'at', 'none'] as const;
export const calendarParts = ['months', 'days', 'weekdays', 'hours', 'minutes'] as const;
export type CalendarPart = (typeof calendarParts)[number];

const range = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

export const calendarBoxes: Record<CalendarPart, number[]> = {
  months: range(1, 12),
  days: range(1, 31),
  weekdays: range(0, 6),
  hours: range(0, 23),
  minutes: range(0, 59),
};

/** The fields of every kind at once, so that switching kinds loses nothing that was typed. */
export interface ScheduleValues {
  kind: (typeof scheduleKinds)[number];
  every: number | null;
  unit: string;
  cron: string | null;
  /** The browser's clock reads at this time what that of the task's zone will. */
  at: string | null;
  calendar: Record<CalendarPart, number[]>;
}

export const defaultSchedule: ScheduleValues = {
  kind: 'every',
  every: 1,
  unit: 'hour',
  cron: null,
  at: null,
  calendar: { ...calendarBoxes, hours: [9], minutes: [0] },
};

export function toScheduleValues(schedule: Task['schedule'], timeZone: string): ScheduleValues {
  if (!schedule) return { ...defaultSchedule, kind: 'none' };
  if ('cron' in schedule) return { ...defaultSchedule, ...schedule, kind: 'cron' };
  if ('every' in schedule) return { ...defaultSchedule, ...schedule, kind: 'every' };
  if ('calendar' in schedule) return { ...defaultSchedule, ...schedule, kind: 'calendar' };
  const at = schedule.at.endsWith('Z') ? wallClock(schedule.at, timeZone) : schedule.at;
  return { ...defaultSchedule, at, kind: 'at' };
}

export function fromScheduleValues(values: ScheduleValues): object | null {
  switch (values.kind) {
    case 'every':
      return { every: values.every, unit: values.unit };
    case 'cron':
      return { cron: values.cron ?? '' };
    case 'at':
      return { at: values.at ? wallClock(values.at) : '' };
    case 'calendar':
      return { calendar: values.calendar };
    case 'none':
      return null;
  }
}

/** As 2027-03-01T09:00:00, in the browser's zone unless another is named. */
function wallClock(time: string, timeZone?: string): string {
  // Swedish dates are written in the ISO order.
  return new Date(time).toLocaleString('sv-SE', { timeZone }).replace(' ', 'T');
}
