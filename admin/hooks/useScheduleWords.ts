import type { Phrase } from '#server/schedule/phrase';
import { useIntl } from 'react-intl';

/** Puts a schedule's words, which the server gives as data, into the user's language. */
export function useScheduleWords(): (phrase: Phrase) => string {
  const { locale, formatMessage, formatList, formatDate, formatNumber } = useIntl();
  // The server has already read each date and time off the clocks of the task's zone.
  const onTheClock = (time: number | string, parts: Intl.DateTimeFormatOptions): string =>
    formatDate(time, { ...parts, timeZone: 'UTC' });

  function spell(phrase: Phrase): string {
    if (typeof phrase === 'number') return formatNumber(phrase);
    if ('key' in phrase) {
      const { key, defaultMessage } = phrase;
      // Numbers stay numbers, for plurals.
      const values = Object.entries(phrase.values).map(([name, value]) => [
        name,
        typeof value === 'number' ? value : spell(value),
      ]);
      return formatMessage(
        { id: `task-manager.schedule.${key}`, defaultMessage },
        Object.fromEntries(values) as Record<string, string | number>,
      );
    }
    if ('list' in phrase) return formatList(phrase.list.map(spell), { type: phrase.type });
    if ('month' in phrase) return onTheClock(Date.UTC(2023, phrase.month - 1), { month: 'long' });
    // 1 January 2023 was a Sunday.
    if ('weekday' in phrase) {
      return onTheClock(Date.UTC(2023, 0, 1 + phrase.weekday), { weekday: 'long' });
    }
    if ('date' in phrase) return onTheClock(phrase.date, { dateStyle: 'long' });
    return onTheClock(`2023-01-01T${phrase.time}Z`, {
      timeStyle: phrase.time.length > 5 ? 'medium' : 'short',
      hourCycle: 'h23',
    });
  }

  return (phrase) => {
    const words = spell(phrase);
    return words.charAt(0).toLocaleUpperCase(locale) + words.slice(1);
  };
}
