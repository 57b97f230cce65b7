import { toRanges } from './ranges';
import { WORDING } from './wording';

type Key = keyof typeof WORDING;

/** Words as data, which the server puts into English and the panel into its user's language. */
export type Phrase =
  | number
  | { key: Key; defaultMessage: string; values: Record<string, Phrase> }
  | { list: Phrase[]; type: 'conjunction' | 'disjunction' }
  /** From January as 1. */
  | { month: number }
  /** From Sunday as 0. */
  | { weekday: number }
  /** As 2027-03-01. */
  | { date: string }
  /** As 07:00, or 07:00:30. */
  | { time: string };

export function say(key: Key, values: Record<string, Phrase> = {}): Phrase {
  const wording = WORDING[key];
  const defaultMessage =
    typeof wording === 'string' ? wording : wording[values.count === 1 ? 0 : 1];
  return { key, defaultMessage, values };
}

export const allOf = (list: Phrase[]): Phrase => ({ list, type: 'conjunction' });
export const oneOf = (list: Phrase[]): Phrase => ({ list, type: 'disjunction' });

/** Takes one clause or more. */
export const inTurn = (clauses: Phrase[]): Phrase =>
  clauses.reduce((first, second) => say('clauses', { first, second }));

/** Ascending values, with three or more in a row as one range. */
export function inRanges(
  key: 'range' | 'time.range',
  values: readonly number[],
  name: (value: number) => Phrase = (value) => value,
): Phrase[] {
  return toRanges(values).map(([first, last]) =>
    first === last ? name(first) : say(key, { first: name(first), last: name(last) }),
  );
}
