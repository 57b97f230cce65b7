import { useTable } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { entriesOf } from './api';
import { ScheduleForm } from './ScheduleForm';

interface BulkScheduleProps {
  contentType: string;
  onClose(): void;
}

export function BulkSchedule({ contentType, onClose }: BulkScheduleProps): ReactNode {
  const selected = useTable('BulkSchedule', (table) => table.selectedRows);
  return <ScheduleForm entries={entriesOf(contentType, selected)} onClose={onClose} />;
}
