import { allOf, inRanges, oneOf, type Phrase, say } from './phrase';
import type { Day, Rule, Weekday } from './rule';

/** The clauses that limit a rule's dates; none if it runs daily. */
export function describeDates(rule: Rule): Phrase[] {
  const clauses = describeDayAndWeekday(rule);
  if (rule.months.length === 12) return clauses;
  const months = allOf(inRanges('range', rule.months, (month) => ({ month })));
  return [...clauses, say('on.months', { months })];
}

function describeDayAndWeekday(rule: Rule): Phrase[] {
  const days = spellDays(rule.days);
  const weekdays = spellWeekdays(rule.weekdays);
  if (rule.dateMatches === 'either') {
    return days && weekdays ? [say('on.either', { days, weekdays: allOf(weekdays) })] : [];
  }
  if (!days) return weekdays ? [say('on.weekdays', { weekdays: allOf(weekdays) })] : [];
  return [
    weekdays ? say('on.both', { days, weekdays: oneOf(weekdays) }) : say('on.days', { days }),
  ];
}

/** Undefined for every day. */
function spellDays(days: readonly Day[]): Phrase | undefined {
  const numbers = days.filter((day) => typeof day === 'number');
  if (numbers.length === 31) return undefined;
  const phrases = days.filter((day) => typeof day === 'string').map((day) => say(`day.${day}`));
  if (numbers.length > 0) phrases.unshift(spellDayNumbers(numbers));
  return allOf(phrases);
}

function spellDayNumbers(days: number[]): Phrase {
  if (days.length === 16 && days.every((day) => day % 2 === 1)) return say('day.odd');
  if (days.length === 15 && days.every((day) => day % 2 === 0)) return say('day.even');
  return say('day.list', { list: allOf(inRanges('range', days)), count: days.length });
}

/** Undefined for every weekday. */
function spellWeekdays(weekdays: readonly Weekday[]): Phrase[] | undefined {
  // Sunday counts as 7 here, so that a weekend reads "Saturday and Sunday".
  const weekly = [1, 2, 3, 4, 5, 6, 7].filter((day) =>
    weekdays.some(({ weekday, nth }) => weekday === day % 7 && nth === undefined),
  );
  if (weekly.length === 7) return undefined;
  const monthly = new Map<string, Phrase>();
  for (const { weekday, nth } of weekdays) {
    if (nth) monthly.set(`${weekday}#${nth}`, say(`weekday.${nth}`, { weekday: { weekday } }));
  }
  return [...inRanges('range', weekly, (day) => ({ weekday: day % 7 })), ...monthly.values()];
}
