import type { ReactNode } from 'react';
import type { JobSummary } from '../../api/jobs';
import { StateBadge } from '../../components/StateBadge';
import { TwoLines } from '../../components/TwoLines';
import { useText } from '../../hooks/useText';

type Status = Pick<JobSummary, 'state' | 'waitsFor' | 'progress' | 'error'>;

/** A job's state, with why it waits, how far it is, or why it failed. */
export function JobStatus({ job }: { job: Status }): ReactNode {
  const { state, waitsFor, progress, error } = job;
  const text = useText();

  function explain(): string | undefined {
    if (waitsFor) return text(`waitsFor.${waitsFor}`);
    if (state === 'running' && progress) {
      const { done, total } = progress;
      return total === null ? text('job.done', { done }) : text('job.doneOf', { done, total });
    }
    return state === 'succeeded' ? undefined : error?.message;
  }

  return (
    <TwoLines detail={explain()}>
      <StateBadge state={state} />
    </TwoLines>
  );
}
