import { Button } from '@strapi/design-system';
import type { ReactNode } from 'react';
import { actionFor, type JobFilter } from '../../api/jobs';
import { Confirm } from '../../components/Confirm';
import { useAllowed } from '../../hooks/useAllowed';
import { useText } from '../../hooks/useText';
import type { BulkWork } from './useBulkWork';

interface MatchingButtonProps {
  /** The page holds it, since Strapi draws a header's buttons anew on scrolling. */
  work: BulkWork;
  filter: JobFilter;
  /** How many the list shows, and whether that is all that match. */
  count: number;
  isExact: boolean;
}

export function MatchingButton({ work, filter, count, isExact }: MatchingButtonProps): ReactNode {
  const text = useText();
  const { may } = useAllowed();
  if (work.done !== undefined) {
    return (
      <Button variant="danger-light" onClick={work.stop}>
        {text('jobs.stop', { done: work.done })}
      </Button>
    );
  }

  const action = filter.state && actionFor(filter.state);
  if (!action || !may('manage-jobs', filter.site) || (isExact && count === 0)) return null;
  return (
    <Confirm
      question={text(`jobs.confirm.${action}`, { count, isExact })}
      onConfirm={() => work.run(action, filter)}
    >
      {(ask) => (
        <Button variant={action === 'retry' ? 'default' : 'danger-light'} onClick={ask}>
          {text(`jobs.${action}`)}
        </Button>
      )}
    </Confirm>
  );
}
