import { Field, Flex, TextButton, Typography } from '@strapi/design-system';
import { useField } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { useIntl } from 'react-intl';
import { styled } from 'styled-components';
import { useIsReadOnly } from '../../../components/inputs';
import { useText } from '../../../hooks/useText';
import { calendarBoxes, type CalendarPart } from './scheduleValues';

const COLUMNS = { months: 12, days: 16, weekdays: 7, hours: 12, minutes: 15 };

const shortcuts = {
  all: () => true,
  none: () => false,
  even: (box: number) => box % 2 === 0,
  odd: (box: number) => box % 2 === 1,
};

const Boxes = styled.div<{ $columns: number }>`
  display: grid;
  grid-template-columns: repeat(
    auto-fill,
    minmax(max(2.8rem, ${({ $columns }) => 100 / $columns}% - 4px), 1fr)
  );
  gap: 4px;
`;

// A real checkbox lies unseen over each box, for the keyboard and for screen readers.
const TickBox = styled.label`
  position: relative;
  padding-block: 0.7rem;
  border: 1px solid ${({ theme }) => theme.colors.neutral200};
  border-radius: ${({ theme }) => theme.borderRadius};
  color: ${({ theme }) => theme.colors.neutral600};
  font-size: ${({ theme }) => theme.fontSizes[1]};
  text-align: center;

  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    opacity: 0;
  }
  input:enabled {
    cursor: pointer;
  }
  &:has(:checked) {
    border-color: ${({ theme }) => theme.colors.primary600};
    background: ${({ theme }) => theme.colors.primary100};
    color: ${({ theme }) => theme.colors.primary700};
    font-weight: ${({ theme }) => theme.fontWeights.bold};
  }
  &:has(:focus-visible) {
    outline: 2px solid ${({ theme }) => theme.colors.primary600};
    outline-offset: 1px;
  }
`;

/** The boxes of one part of a calendar. A run takes a ticked box in each of the five. */
export function CalendarGrid({ part }: { part: CalendarPart }): ReactNode {
  const name = `schedule.calendar.${part}`;
  const text = useText();
  const { formatDate } = useIntl();
  const isReadOnly = useIsReadOnly();
  const { value: ticked = [], error, onChange } = useField<number[]>(name);
  const tick = (isTicked: (box: number) => boolean): void =>
    onChange(name, calendarBoxes[part].filter(isTicked));

  function nameOf(box: number): string {
    // 1 January 2023 was a Sunday.
    if (part === 'weekdays') return formatDate(new Date(2023, 0, 1 + box), { weekday: 'short' });
    if (part === 'months') return formatDate(new Date(2023, box - 1), { month: 'short' });
    return String(box).padStart(part === 'days' ? 1 : 2, '0');
  }

  const label = text(`calendar.${part}`);
  return (
    <Field.Root name={name} error={error} role="group" aria-label={label}>
      <Flex justifyContent="space-between">
        <Typography variant="pi" fontWeight="bold">
          {label}
        </Typography>
        <Flex gap={3}>
          {(['all', 'none', 'even', 'odd'] as const).map((shortcut) => (
            <TextButton
              key={shortcut}
              type="button"
              disabled={isReadOnly}
              onClick={() => tick(shortcuts[shortcut])}
            >
              {text(`calendar.${shortcut}`)}
            </TextButton>
          ))}
        </Flex>
      </Flex>
      <Boxes $columns={COLUMNS[part]}>
        {calendarBoxes[part].map((box) => (
          <TickBox key={box}>
            <input
              type="checkbox"
              disabled={isReadOnly}
              checked={ticked.includes(box)}
              onChange={() => tick((each) => ticked.includes(each) !== (each === box))}
            />
            {nameOf(box)}
          </TickBox>
        ))}
      </Boxes>
      <Field.Error />
    </Field.Root>
  );
}
