import { MONTH_NAMES, WEEKDAY_NAMES } from './names';
import type { Phrase } from './phrase';

// Not made at load time: the first formatter of a process takes 12 ms.
const lists = new Map<Intl.ListFormatType, Intl.ListFormat>();

export function inEnglish(phrase: Phrase): string {
  const words = spell(phrase);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function spell(phrase: Phrase): string {
  if (typeof phrase === 'number') return String(phrase);
  if ('key' in phrase) {
    return phrase.defaultMessage.replace(/\{(\w+)\}/g, (_, name) => spell(phrase.values[name]!));
  }
  if ('list' in phrase) {
    return lists
      .getOrInsertComputed(phrase.type, (type) => new Intl.ListFormat('en-GB', { type }))
      .format(phrase.list.map(spell));
  }
  if ('month' in phrase) return MONTH_NAMES[phrase.month - 1]!;
  if ('weekday' in phrase) return WEEKDAY_NAMES[phrase.weekday]!;
  if ('time' in phrase) return phrase.time;
  const [year, month, day] = phrase.date.split('-').map(Number);
  return `${day} ${spell({ month: month! })} ${year}`;
}
