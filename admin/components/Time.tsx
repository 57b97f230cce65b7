import { useEffect, useState, type ReactNode } from 'react';
import { useIntl } from 'react-intl';

interface TimeProps {
  value: string;
  /** The browser's, if left out. */
  timeZone?: string;
  withWeekday?: boolean;
}

const durationUnits = [
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const;

export function useDuration(): (ms: number) => string {
  const { formatNumber } = useIntl();
  return (ms) => {
    const [unit, size] = durationUnits.find(([, length]) => ms >= length) ?? ['millisecond', 1];
    return formatNumber(ms / size, { style: 'unit', unit, maximumFractionDigits: 1 });
  };
}

const thisYear = new Date().getFullYear();

const units = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

function useWrittenOut({ value, timeZone, withWeekday }: TimeProps, withSeconds: boolean): string {
  const date = new Date(value);
  return useIntl().formatDate(date, {
    timeZone,
    year: date.getFullYear() === thisYear ? undefined : 'numeric',
    weekday: withWeekday ? 'short' : undefined,
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
    second: withSeconds || date.getSeconds() > 0 ? '2-digit' : undefined,
    timeZoneName: 'short',
  });
}

export function AbsoluteTime(props: TimeProps): ReactNode {
  return <time dateTime={props.value}>{useWrittenOut(props, false)}</time>;
}

export function RelativeTime(props: TimeProps): ReactNode {
  const { formatRelativeTime } = useIntl();
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);

  const seconds = Math.trunc((Date.parse(props.value) - now) / 1000);
  const [unit, size] = units.find(([, length]) => Math.abs(seconds) >= length) ?? ['second', 1];
  return (
    <time dateTime={props.value} title={useWrittenOut(props, true)}>
      {formatRelativeTime(Math.round(seconds / size), unit, {
        numeric: unit === 'second' ? 'auto' : 'always',
      })}
    </time>
  );
}
