import { Box, Button, DateTimePicker, Field, Flex, Popover } from '@strapi/design-system';
import { Calendar } from '@strapi/icons';
import { useState, type ReactNode } from 'react';
import { useIntl } from 'react-intl';
import type { JobFilter } from '../../api/jobs';
import { Quiet, Stack } from '../../components/Section';
import { useListQuery } from '../../hooks/useListQuery';
import { usePickerLabels } from '../../hooks/usePickerLabels';
import { useText } from '../../hooks/useText';

const recentHours = [
  ['hour', 1],
  ['day', 24],
  ['week', 7 * 24],
] as const;

export function TimeFilter(range: Pick<JobFilter, 'from' | 'to'>): ReactNode {
  const text = useText();
  const pickerLabels = usePickerLabels();
  const { formatDate } = useIntl();
  const { setFilters } = useListQuery();
  const [isOpen, setIsOpen] = useState(false);

  const written = (time: string | undefined): string =>
    time
      ? formatDate(time, { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' })
      : '';
  const ends = range.from ? (range.to ? 'between' : 'since') : range.to ? 'until' : 'all';
  const choice = text(`time.${ends}`, { from: written(range.from), to: written(range.to) });

  function choose(hours: number | undefined): void {
    const from = hours && new Date(Date.now() - hours * 3_600_000).toISOString();
    setFilters({ from: from || undefined, to: undefined });
    setIsOpen(false);
  }

  return (
    <Popover.Root open={isOpen} onOpenChange={setIsOpen}>
      <Popover.Trigger>
        <Button variant="tertiary" startIcon={<Calendar />}>
          {text('filter.chosen', { label: text('time.label'), choice })}
        </Button>
      </Popover.Trigger>
      <Popover.Content sideOffset={4} aria-label={text('time.label')}>
        <Box padding={4}>
          <Stack gap={4}>
            <Flex gap={2}>
              <Button variant="secondary" onClick={() => choose(undefined)}>
                {text('time.all')}
              </Button>
              {recentHours.map(([period, hours]) => (
                <Button key={period} variant="secondary" onClick={() => choose(hours)}>
                  {text(`period.last.${period}`)}
                </Button>
              ))}
            </Flex>
            {(['from', 'to'] as const).map((end) => (
              <Field.Root key={end} name={end}>
                <Field.Label>{text(`time.${end}`)}</Field.Label>
                <DateTimePicker
                  {...pickerLabels}
                  value={range[end] ? new Date(range[end]) : undefined}
                  onChange={(date) => setFilters({ [end]: date?.toISOString() })}
                  onClear={() => setFilters({ [end]: undefined })}
                />
              </Field.Root>
            ))}
            <Quiet>{text('time.hint')}</Quiet>
          </Stack>
        </Box>
      </Popover.Content>
    </Popover.Root>
  );
}
