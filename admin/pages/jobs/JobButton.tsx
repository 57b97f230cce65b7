import { Button } from '@strapi/design-system';
import type { ReactNode } from 'react';
import { actionFor, useActOnJob, type JobSummary } from '../../api/jobs';
import { useAllowed } from '../../hooks/useAllowed';
import { useOutcomeNotice } from '../../hooks/useOutcomeNotice';
import { useText } from '../../hooks/useText';

interface JobButtonProps {
  job: JobSummary;
  isPrimary?: boolean;
}

/** Retry or Cancel, whichever suits the job. Neither asks first, since each undoes the other. */
export function JobButton({ job, isPrimary }: JobButtonProps): ReactNode {
  const { id, state, site, permitted } = job;
  const text = useText();
  const notify = useOutcomeNotice();
  const { may } = useAllowed();
  const [act, { isLoading }] = useActOnJob();
  const action = actionFor(state);
  if (!action || !may('manage-jobs', site) || (action === 'retry' && !permitted)) return null;

  const primary = action === 'retry' ? 'default' : 'danger-light';
  return (
    <Button
      variant={isPrimary ? primary : 'tertiary'}
      disabled={isLoading}
      onClick={() => notify(act({ action, id }), () => text(`job.did.${action}`, { state }))}
    >
      {text(`job.${action}`)}
    </Button>
  );
}
