import { Grid } from '@strapi/design-system';
import { useField } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { Input, Select } from '../../../components/inputs';
import { Cell, Section } from '../../../components/Section';
import { useText } from '../../../hooks/useText';
import { CalendarGrid } from './CalendarGrid';
import { ScheduleForecast } from './ScheduleForecast';
import { calendarParts, scheduleKinds, type ScheduleValues } from './scheduleValues';
import { TimeZoneInput } from './TimeZoneInput';

const units = ['second', 'minute', 'hour', 'day', 'week', 'month'] as const;

interface ScheduleProps {
  documentId: string | undefined;
  isSuggested: boolean;
}

export function ScheduleSection({ documentId, isSuggested }: ScheduleProps): ReactNode {
  const text = useText();
  const { value: kind = 'none' } = useField<ScheduleValues['kind']>('schedule.kind');
  const dateHint = text('form.dateZone', {
    timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
  });

  return (
    <Section title={text('field.schedule')} hint={isSuggested ? text('form.suggested') : undefined}>
      <Cell columns={8}>
        <Grid.Root gap={5}>
          <Cell>
            <Select
              name="schedule.kind"
              label={text('field.kind')}
              choices={scheduleKinds.map((value) => ({ value, label: text(`kind.${value}`) }))}
            />
          </Cell>
          <Cell>{kind !== 'none' && <TimeZoneInput />}</Cell>
          <KindInputs kind={kind} />
        </Grid.Root>
      </Cell>
      <Cell columns={4}>{kind !== 'none' && <ScheduleForecast documentId={documentId} />}</Cell>
      {(['startAt', 'endAt'] as const).map((name) => (
        <Cell key={name}>
          <Input type="datetime" name={name} label={text(`field.${name}`)} hint={dateHint} />
        </Cell>
      ))}
    </Section>
  );
}

function KindInputs({ kind }: Pick<ScheduleValues, 'kind'>): ReactNode {
  const text = useText();
  switch (kind) {
    case 'every':
      return (
        <>
          <Cell>
            <Input type="integer" name="schedule.every" label={text('field.every')} required />
          </Cell>
          <Cell>
            <Select
              name="schedule.unit"
              label={text('field.unit')}
              choices={units.map((value) => ({ value, label: text(`unit.${value}`) }))}
            />
          </Cell>
        </>
      );
    case 'cron':
      return (
        <Cell columns={12}>
          <Input
            type="string"
            name="schedule.cron"
            label={text('field.cron')}
            hint={text('form.cronHint')}
            required
          />
        </Cell>
      );
    case 'at':
      return (
        <Cell columns={12}>
          <Input type="datetime" name="schedule.at" label={text('field.at')} required />
        </Cell>
      );
    case 'calendar':
      return calendarParts.map((part) => (
        <Cell key={part} columns={12}>
          <CalendarGrid part={part} />
        </Cell>
      ));
    case 'none':
      return null;
  }
}
