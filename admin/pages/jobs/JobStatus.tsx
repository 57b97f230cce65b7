import type { ReactNode } from 'react';
import type { JobSummary } from '../../api/jobs';
import { StateBadge } from '../../components/StateBadge';
import { TwoLines } from '../../components/TwoLines';
import { useText, type Text } from '../../hooks/useText';

type Status = Pick<JobSummary, 'state' | 'waitsFor' | 'progress' | 'error'>;

export function describeProgress(
  text: Text,
  { done, total }: NonNullable<Status['progress']>,
): string {
  return total === null ? text('job.done', { done }) : text('job.doneOf', { done, total });
}

/** A job's state, with why it waits, how far it is, or why it failed. */
export function JobStatus({ job }: { job: Status }): ReactNode {
  const { state, waitsFor, progress, error } = job;
  const text = useText();

  function explain(): string | undefined {
    if (state === 'waiting') return text(`waitsFor.${waitsFor ?? 'slot'}`);
    if (state === 'running') return progress ? describeProgress(text, progress) : undefined;
    return error?.message;
  }

  return (
    <TwoLines detail={explain()}>
      <StateBadge state={state} />
    </TwoLines>
  );
}
