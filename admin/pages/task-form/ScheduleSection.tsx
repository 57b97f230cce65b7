import { Grid } from '@strapi/design-system';
import { useField } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { useIntl } from 'react-intl';
import { useText } from '../../hooks/useText';
import { Input, Select, SelectMany } from './inputs';
import {
  calendarBoxes,
  calendarParts,
  scheduleKinds,
  type CalendarPart,
  type ScheduleValues,
} from './scheduleValues';
import { Cell, Section } from './Section';
import { TimeZoneInput } from './TimeZoneInput';

const units = ['second', 'minute', 'hour', 'day', 'week', 'month'] as const;

export function ScheduleSection(): ReactNode {
  const text = useText();
  const { value: kind } = useField<ScheduleValues['kind']>('schedule.kind');
  const dateHint = text('form.dateZone', {
    timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
  });

  return (
    <Section title={text('form.schedule')}>
      <Cell>
        <Select
          name="schedule.kind"
          label={text('field.kind')}
          choices={scheduleKinds.map((value) => ({ value, label: text(`kind.${value}`) }))}
        />
      </Cell>
      {kind === 'every' && (
        <>
          <Cell columns={3}>
            <Input type="integer" name="schedule.every" label={text('field.every')} required />
          </Cell>
          <Cell columns={3}>
            <Select
              name="schedule.unit"
              label={text('field.unit')}
              choices={units.map((value) => ({ value, label: text(`unit.${value}`) }))}
            />
          </Cell>
        </>
      )}
      {kind === 'cron' && (
        <Cell>
          <Input
            type="string"
            name="schedule.cron"
            label={text('field.cron')}
            hint={text('form.cronHint')}
            required
          />
        </Cell>
      )}
      {kind === 'at' && (
        <Cell>
          <Input
            type="datetime"
            name="schedule.at"
            label={text('field.at')}
            hint={dateHint}
            required
          />
        </Cell>
      )}
      {kind === 'calendar' && <CalendarInputs />}
      {kind !== 'none' && kind !== 'at' && (
        <Cell>
          <TimeZoneInput />
        </Cell>
      )}
      <Cell columns={12}>
        <Grid.Root gap={5}>
          <Cell>
            <Input type="datetime" name="startAt" label={text('field.startAt')} hint={dateHint} />
          </Cell>
          <Cell>
            <Input type="datetime" name="endAt" label={text('field.endAt')} hint={dateHint} />
          </Cell>
        </Grid.Root>
      </Cell>
    </Section>
  );
}

function CalendarInputs(): ReactNode {
  const text = useText();
  const { formatDate } = useIntl();

  function nameOf(part: CalendarPart, box: string): string {
    // 1 January 2023 was a Sunday.
    if (part === 'weekdays')
      return formatDate(new Date(2023, 0, 1 + Number(box)), { weekday: 'long' });
    if (part === 'months') return formatDate(new Date(2023, Number(box) - 1), { month: 'long' });
    return box;
  }

  return calendarParts.map((part) => (
    <Cell key={part}>
      <SelectMany
        name={`schedule.calendar.${part}`}
        label={text(`calendar.${part}`)}
        choices={calendarBoxes[part].map((value) => ({ value, label: nameOf(part, value) }))}
        required
      />
    </Cell>
  ));
}
