import type { BulkStep } from '#server/service/bulk-job-calls';
import { useNotification } from '@strapi/strapi/admin';
import { useEffect, useRef, useState } from 'react';
import { useActOnJobs, type JobAction, type JobFilter } from '../../api/jobs';
import { useReason } from '../../hooks/useServerText';
import { useText } from '../../hooks/useText';

export interface BulkWork {
  /** How many jobs it has dealt with. Undefined while none is under way. */
  done: number | undefined;
  run(action: JobAction, filter: JobFilter): Promise<void>;
  stop(): void;
}

/** Retries or cancels all that a filter matches, a step at a time, until done or stopped. */
export function useBulkWork(): BulkWork {
  const text = useText();
  const reasonFor = useReason();
  const { toggleNotification } = useNotification();
  const [takeStep] = useActOnJobs();
  const [done, setDone] = useState<number>();
  const isStopped = useRef(false);
  useEffect(() => () => void (isStopped.current = true), []);

  async function run(action: JobAction, filter: JobFilter): Promise<void> {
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
      toggleNotification({
        type: sum.refused > 0 ? 'warning' : 'success',
        message: text(`jobs.did.${action}`, sum),
      });
    } catch (error) {
      toggleNotification({
        type: 'danger',
        title: text(`jobs.did.${action}`, sum),
        message: reasonFor(error),
      });
    }
    setDone(undefined);
  }

  return { done, run, stop: () => void (isStopped.current = true) };
}
