import type { JobState } from '#server/index';
import { Status, Typography, type StatusVariant } from '@strapi/design-system';
import type { ReactNode } from 'react';
import { useText } from '../hooks/useText';

const variants: Record<JobState | 'held' | 'disabled', StatusVariant> = {
  waiting: 'secondary',
  running: 'alternative',
  succeeded: 'success',
  failed: 'danger',
  cancelled: 'neutral',
  skipped: 'neutral',
  held: 'warning',
  disabled: 'neutral',
};

export function StateBadge({ state }: { state: keyof typeof variants }): ReactNode {
  const text = useText();
  return (
    <Status size="XS" variant={variants[state]} width="max-content">
      <Typography variant="omega" fontWeight="bold">
        {text(`state.${state}`)}
      </Typography>
    </Status>
  );
}
