import type { Task } from '../../api/tasks';

export const scheduleKinds = ['every', 'cron', 'calendar', 'at', 'none'] as const;
export const calendarParts = ['months', 'days', 'weekdays', 'hours', 'minutes'] as const;
export type CalendarPart = (typeof calendarParts)[number];

const range = (first: number, last: number): string[] =>
  Array.from({ length: last - first + 1 }, (_, index) => String(first + index));

export const calendarBoxes: Record<CalendarPart, string[]> = {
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
  at: string | null;
  calendar: Record<CalendarPart, string[]>;
}

export const defaultSchedule: ScheduleValues = {
  kind: 'every',
  every: 1,
  unit: 'hour',
  cron: null,
  at: null,
  calendar: { ...calendarBoxes, hours: ['9'], minutes: ['0'] },
};

export function toScheduleValues(schedule: Task['schedule']): ScheduleValues {
  if (!schedule) return { ...defaultSchedule, kind: 'none' };
  if ('cron' in schedule) return { ...defaultSchedule, ...schedule, kind: 'cron' };
  if ('every' in schedule) return { ...defaultSchedule, ...schedule, kind: 'every' };
  if ('at' in schedule) return { ...defaultSchedule, ...schedule, kind: 'at' };
  const calendar = eachPart((part) => schedule.calendar[part]?.map(String) ?? calendarBoxes[part]);
  return { ...defaultSchedule, calendar, kind: 'calendar' };
}

export function fromScheduleValues(values: ScheduleValues): object | null {
  switch (values.kind) {
    case 'every':
      return { every: values.every, unit: values.unit };
    case 'cron':
      return { cron: values.cron ?? '' };
    case 'at':
      return { at: values.at ?? '' };
    case 'calendar':
      return { calendar: eachPart((part) => values.calendar[part].map(Number)) };
    case 'none':
      return null;
  }
}

function eachPart<Box>(boxesOf: (part: CalendarPart) => Box[]): Record<CalendarPart, Box[]> {
  const entries = calendarParts.map((part) => [part, boxesOf(part)]);
  return Object.fromEntries(entries);
}
