import type { Core } from '@strapi/strapi';
import type { TaskInput } from '../../service/inputs';

export type Timing = Pick<TaskInput, 'schedule' | 'timeZone' | 'startAt' | 'endAt'>;

type Time = { getTime(): number };

/** What we read of a croner job. */
interface CronerJob {
  getPattern(): string | undefined;
  getOnce(): Date | null;
  options: { timezone?: string; startAt?: Time; stopAt?: Time };
}

/** Strapi reads the options itself, so each shape means what it did. Nothing if it refuses them. */
export function readWithStrapi(
  { cron }: Core.Strapi,
  label: string,
  options: unknown,
): CronerJob | undefined {
  const name = `${label} (adoptCron)`;
  cron.add({ [name]: { async task() {}, options } } as Parameters<typeof cron.add>[0]);
  const job = cron.jobs.find((added) => added.name === name)?.job;
  cron.remove(name);
  return job as CronerJob | undefined;
}

/** The same times as a task's. Throws for the few that no task can have. */
export function timingOf(job: CronerJob): Timing {
  const { timezone: timeZone = Temporal.Now.timeZoneId(), startAt, stopAt } = job.options;
  // Croner runs at neither of its limits, and a task at both.
  let [start, end] = [(startAt?.getTime() ?? -Infinity) + 1, (stopAt?.getTime() ?? Infinity) - 1];
  const once = job.getOnce();
  const fields = once ? [] : job.getPattern()!.trim().split(/\s+/);

  const years = fields.length === 7 ? fields.pop()! : '*';
  if (years !== '*') {
    const [first, last] = readYears(years);
    const newYear = (year: number): number =>
      Temporal.ZonedDateTime.from({ year, month: 1, day: 1, timeZone }).epochMilliseconds;
    [start, end] = [Math.max(start, newYear(first)), Math.min(end, newYear(last + 1) - 1)];
  }
  if (end < start) throw new Error('It ends before it starts.');
  return {
    schedule: once ? { at: once } : { cron: withDebiansDays(fields).join(' ') },
    timeZone,
    startAt: Number.isFinite(start) ? start : null,
    endAt: Number.isFinite(end) ? end : null,
  };
}

/**
 * What a command takes from the stored task. Its own zone may be that of a shell or of system
 * cron, and a date may be counted from the boot, so that each command would fire it anew.
 */
export function leftToSite(job: CronerJob, stored: Required<Timing>): Timing {
  const wasOnce = !stored.schedule || 'at' in stored.schedule;
  return {
    ...(job.getOnce() && wasOnce && { schedule: stored.schedule }),
    ...(!job.options.timezone && { timeZone: stored.timeZone }),
    ...(job.options.startAt && stored.startAt && { startAt: stored.startAt }),
    ...(job.options.stopAt && stored.endAt && { endAt: stored.endAt }),
  };
}

function readYears(field: string): [first: number, last: number] {
  const spans = field.split(',').map((term) => term.split('-').map(Number));
  spans.sort((a, b) => a[0]! - b[0]!);
  const hasGap = spans.some((span, index) => index > 0 && span[0]! > spans[index - 1]!.at(-1)! + 1);
  if (hasGap || !/^[\d,-]+$/.test(field)) throw new Error(`The years "${field}" have gaps.`);
  return [spans[0]![0]!, Math.max(...spans.flat())];
}

/** In croner either day or weekday may match, unless one is a bare `*`. */
function withDebiansDays(fields: string[]): string[] {
  const [day, weekday] = [fields.at(-3)!, fields.at(-1)!.replaceAll(/#l/gi, 'L')];
  if (day === '*' || weekday === '*') return fields.with(-1, weekday);
  return fields.with(-3, day.replace(/^[*?]/, '1-31')).with(-1, weekday.replace(/^[*?]/, '0-6'));
}
