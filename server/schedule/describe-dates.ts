import { allOf, oneOf } from './lists';
import { MONTH_NAMES, WEEKDAY_NAMES } from './names';
import { toRanges } from './ranges';
import type { Day, Rule, Weekday } from './rule';

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth'];
const FROM_END = { L: 'the last day', LW: 'the last weekday' };

/**
 * The clauses that limit a rule's dates; none if it runs daily. These are not left to cronstrue,
 * whose "and" between day and weekday can be read as either or as both.
 */
export function describeDates(rule: Rule): string[] {
  const clauses = describeDayAndWeekday(rule);
  if (rule.months.length === 12) return clauses;
  const months = spellRanges(rule.months, (month) => MONTH_NAMES[month - 1]);
  return [...clauses, `only in ${allOf(months)}`];
}

function describeDayAndWeekday(rule: Rule): string[] {
  const days = spellDays(rule.days);
  const weekdays = spellWeekdays(rule.weekdays);
  if (rule.dateMatches === 'either') {
    return days && weekdays ? [`on ${days} and also on ${allOf(weekdays)}`] : [];
  }
  if (!days) return weekdays ? [`only on ${allOf(weekdays)}`] : [];
  return weekdays ? [`on ${days}`, `only if it is ${oneOf(weekdays)}`] : [`on ${days}`];
}

/** Undefined for every day. */
function spellDays(days: readonly Day[]): string | undefined {
  const numbers = days.filter((day) => typeof day === 'number');
  if (numbers.length === 31) return undefined;
  const phrases = days.filter((day) => typeof day === 'string').map((day) => FROM_END[day]);
  if (numbers.length > 0) phrases.unshift(spellDayNumbers(numbers));
  return `${allOf(phrases)} of the month`;
}

function spellDayNumbers(days: number[]): string {
  if (days.length === 16 && days.every((day) => day % 2 === 1)) return 'odd days';
  if (days.length === 15 && days.every((day) => day % 2 === 0)) return 'even days';
  return `${days.length === 1 ? 'day' : 'days'} ${allOf(spellRanges(days, String))}`;
}

/** Undefined for every weekday. */
function spellWeekdays(weekdays: readonly Weekday[]): string[] | undefined {
  // Sunday counts as 7 here, so that a weekend reads "Saturday and Sunday".
  const weekly = [1, 2, 3, 4, 5, 6, 7].filter((day) =>
    weekdays.some(({ weekday, nth }) => weekday === day % 7 && nth === undefined),
  );
  if (weekly.length === 7) return undefined;
  const monthly = weekdays.flatMap(({ weekday, nth }) =>
    nth
      ? `the ${nth === 'last' ? nth : ORDINALS[nth - 1]} ${WEEKDAY_NAMES[weekday]} of the month`
      : [],
  );
  return [...spellRanges(weekly, (day) => WEEKDAY_NAMES[day % 7]), ...new Set(monthly)];
}

function spellRanges(
  values: readonly number[],
  name: (value: number) => string | undefined,
): string[] {
  return toRanges(values).map(([first, last]) =>
    first === last ? `${name(first)}` : `${name(first)} to ${name(last)}`,
  );
}
