import type { BulkStep } from '#server/service/bulk-job-calls';
import { Button } from '@strapi/design-system';
import { useNotification } from '@strapi/strapi/admin';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Refusal } from '../../api/base';
import { actionFor, useActOnJobs, type JobAction, type JobFilter } from '../../api/jobs';
import { Confirm } from '../../components/Confirm';
import { useAllowed } from '../../hooks/useAllowed';
import { useText } from '../../hooks/useText';

interface MatchingButtonProps {
  filter: JobFilter;
  /** How many the list shows, and whether more may match. */
  count: number;
  isExact: boolean;
}

/** Retries or cancels all that the filter matches, a step at a time, until done or stopped. */
export function MatchingButton({ filter, count, isExact }: MatchingButtonProps): ReactNode {
  const text = useText();
  const { may } = useAllowed();
  const { toggleNotification } = useNotification();
  const [takeStep] = useActOnJobs();
  const [done, setDone] = useState<number>();
  const isStopped = useRef(false);
  const stop = (): void => void (isStopped.current = true);
  useEffect(() => () => void (isStopped.current = true), []);

  async function run(action: JobAction): Promise<void> {
    const sum = { count: 0, refused: 0 };
    isStopped.current = false;
    setDone(0);
    try {
      for (let cursor: BulkStep['cursor'] | undefined; cursor !== null && !isStopped.current;) {
        const step: BulkStep = await takeStep({ ...filter, action, cursor }).unwrap();
        cursor = step.cursor;
        sum.refused += step.refused;
        setDone((sum.count += step.count));
      }
    } catch (error) {
      toggleNotification({
        type: 'danger',
        message: (error as Refusal).message ?? text('request.failed'),
      });
    }
    setDone(undefined);
    toggleNotification({
      type: sum.refused > 0 ? 'warning' : 'success',
      message: text(`jobs.did.${action}`, sum),
    });
  }

  if (done !== undefined) {
    return (
      <Button variant="danger-light" onClick={stop}>
        {text('jobs.stop', { done })}
      </Button>
    );
  }
  const action = filter.state && actionFor(filter.state);
  if (!action || !may('manage-jobs', filter.site) || (isExact && count === 0)) return null;
  return (
    <Confirm
      question={text(`jobs.confirm.${action}`, { count, isExact })}
      onConfirm={() => run(action)}
    >
      {(ask) => (
        <Button variant={action === 'retry' ? 'default' : 'danger-light'} onClick={ask}>
          {text(`jobs.${action}`)}
        </Button>
      )}
    </Confirm>
  );
}
