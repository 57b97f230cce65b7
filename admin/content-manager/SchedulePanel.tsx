import { Button, Flex, IconButton, Modal, Typography } from '@strapi/design-system';
import { Clock, Cross } from '@strapi/icons';
import { type ReactNode, useState } from 'react';
import { useOutcomeNotice } from '../hooks/useOutcomeNotice';
import { useText } from '../hooks/useText';
import { entriesOf, type Schedule, useChangeSchedules } from './api';
import { ScheduleForm } from './ScheduleForm';
import { ScheduleLine } from './ScheduleLine';
import { useLiveSchedules } from './useLiveSchedules';

interface SchedulePanelProps {
  contentType: string;
  documentId: string;
  locale: string | null;
}

export function SchedulePanel({ contentType, documentId, locale }: SchedulePanelProps): ReactNode {
  const [text, notify] = [useText(), useOutcomeNotice()];
  const entries = entriesOf(contentType, [{ documentId, locale }]);
  const { currentData, isError } = useLiveSchedules(entries);
  const [change] = useChangeSchedules();
  const [isOpen, setIsOpen] = useState(false);

  if (!currentData) return isError && <Note>{text('publishing.unavailable')}</Note>;
  const { schedules, permitted } = currentData;
  const maySchedule = permitted.includes(documentId);
  const ahead = schedules.filter(({ state }) => state === 'scheduled');
  const cancel = ({ action }: Schedule): Promise<void> =>
    notify(change({ ...entries, [action]: null }), () => text('publishing.removed'));

  return (
    <Flex direction="column" alignItems="stretch" gap={3} width="100%">
      {schedules.map((schedule) => (
        <Flex key={schedule.action} direction="column" alignItems="stretch" gap={1}>
          <Flex justifyContent="space-between" gap={2}>
            <ScheduleLine schedule={schedule} />
            {maySchedule && (
              <IconButton
                type="button"
                variant="ghost"
                label={text(`publishing.${schedule.action}.cancel`)}
                onClick={() => cancel(schedule)}
              >
                <Cross />
              </IconButton>
            )}
          </Flex>
          {schedule.error && (
            <Typography role="alert" variant="pi" textColor="danger600" style={WRAP}>
              {schedule.error}
            </Typography>
          )}
        </Flex>
      ))}
      {schedules.length === 0 && !maySchedule && <Note>{text('publishing.none')}</Note>}

      {maySchedule && (
        <Modal.Root open={isOpen} onOpenChange={setIsOpen}>
          <Modal.Trigger>
            <Button type="button" variant="secondary" fullWidth startIcon={<Clock />}>
              {text(ahead.length > 0 ? 'publishing.change' : 'publishing.add')}
            </Button>
          </Modal.Trigger>
          <Modal.Content>
            <Modal.Header closeLabel={text('dialog.close')}>
              <Modal.Title>{text('publishing.dialog')}</Modal.Title>
            </Modal.Header>
            <ScheduleForm
              entries={entries}
              current={Object.fromEntries(ahead.map(({ action, at }) => [action, at]))}
              onClose={() => setIsOpen(false)}
            />
          </Modal.Content>
        </Modal.Root>
      )}
    </Flex>
  );
}

const WRAP = { overflowWrap: 'anywhere' } as const;

function Note({ children }: { children: string }): ReactNode {
  return (
    <Typography variant="pi" textColor="neutral600">
      {children}
    </Typography>
  );
}
