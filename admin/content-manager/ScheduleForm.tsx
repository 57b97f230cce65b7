import { Button, DateTimePicker, Field, Flex, Modal, Typography } from '@strapi/design-system';
import { useNotification } from '@strapi/strapi/admin';
import { type ReactNode, useState } from 'react';
import type { Refusal } from '../api/base';
import { usePickerLabels } from '../hooks/usePickerLabels';
import { useReason } from '../hooks/useServerText';
import { useText } from '../hooks/useText';
import { type Entries, type Times, timeZone, useChangeSchedules } from './api';

const ACTIONS = ['publish', 'unpublish'] as const;
/** As in Strapi's date fields. The picker turns a later date into its last one. */
const LAST_DAY = new Date(2099, 11, 31);

interface ScheduleFormProps {
  entries: Entries;
  /** Left out for several entries, whose times may differ. */
  current?: Times;
  onClose(): void;
}

/** A dialog's body and footer. It is no <form>, whose submit would reach the entry's own. */
export function ScheduleForm({ entries, current, onClose }: ScheduleFormProps): ReactNode {
  const text = useText();
  const pickerLabels = usePickerLabels();
  const reasonFor = useReason();
  const { toggleNotification } = useNotification();
  const [change, { isLoading, error, reset }] = useChangeSchedules();
  const [times, setTimes] = useState<Times>(current ?? {});
  const changed = ACTIONS.filter(
    (action) => (times[action] ?? null) !== (current?.[action] ?? null),
  );

  const refusal = error as Refusal | undefined;

  function faultAt(action: string): string | undefined {
    const fault = refusal?.details?.errors?.find(({ path }) => path[0] === action);
    return fault && reasonFor(fault);
  }

  function set(action: keyof Times, at: Date | undefined): void {
    reset();
    // The picker fills what was not typed from the present moment.
    const minute = at && new Date(new Date(at).setSeconds(0, 0));
    setTimes((before) => ({ ...before, [action]: minute?.toISOString() ?? null }));
  }

  async function save(changes: Times, outcome: 'saved' | 'removed'): Promise<void> {
    if ('error' in (await change({ ...entries, ...changes }))) return;
    toggleNotification({ type: 'success', message: text(`publishing.${outcome}`) });
    onClose();
  }

  return (
    <>
      <Modal.Body>
        <Flex direction="column" alignItems="stretch" gap={5}>
          <Typography textColor="neutral600">
            {!current && `${text('publishing.bulkHint', { count: entries.documentIds.length })} `}
            {text('publishing.hint', { timeZone })}
          </Typography>
          {ACTIONS.map((action) => (
            <Field.Root key={action} name={action} error={faultAt(action)}>
              <Field.Label>{text(`publishing.${action}.at`)}</Field.Label>
              <DateTimePicker
                {...pickerLabels}
                dateLabel={text(`publishing.${action}.date`)}
                timeLabel={text(`publishing.${action}.time`)}
                maxDate={LAST_DAY}
                value={times[action] ? new Date(times[action]) : null}
                onChange={(at) => set(action, at)}
                onClear={() => set(action, undefined)}
              />
              <Field.Error />
            </Field.Root>
          ))}
          {refusal && !ACTIONS.some(faultAt) && (
            <Typography role="alert" textColor="danger600">
              {reasonFor(refusal)}
            </Typography>
          )}
        </Flex>
      </Modal.Body>
      <Modal.Footer>
        <Button type="button" variant="tertiary" onClick={onClose}>
          {text('publishing.close')}
        </Button>
        <Flex gap={2}>
          {!current && (
            <Button
              type="button"
              variant="danger-light"
              disabled={isLoading}
              onClick={() => save({ publish: null, unpublish: null }, 'removed')}
            >
              {text('publishing.removeAll')}
            </Button>
          )}
          <Button
            type="button"
            loading={isLoading}
            disabled={changed.length === 0}
            onClick={() =>
              save(Object.fromEntries(changed.map((action) => [action, times[action]])), 'saved')
            }
          >
            {text('publishing.save')}
          </Button>
        </Flex>
      </Modal.Footer>
    </>
  );
}
