import { Flex, Typography } from '@strapi/design-system';
import { useTable } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { entriesOf, useSchedules } from './api';
import { ScheduleLine } from './ScheduleLine';

interface ScheduleCellProps {
  contentType: string;
  documentId: string;
}

export function ScheduleCell({ contentType, documentId }: ScheduleCellProps): ReactNode {
  // Every cell asks about the whole page, which makes one request.
  const rows = useTable('ScheduleCell', (table) => table.rows);
  const { data } = useSchedules(entriesOf(contentType, rows));
  if (!data) return null;

  const own = data.schedules.filter((schedule) => schedule.documentId === documentId);
  if (own.length === 0) return <Typography textColor="neutral800">-</Typography>;
  return (
    <Flex direction="column" alignItems="flex-start" gap={1}>
      {own.map((schedule) => (
        <ScheduleLine key={schedule.action} schedule={schedule} />
      ))}
    </Flex>
  );
}
