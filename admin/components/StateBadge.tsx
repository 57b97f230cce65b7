import type { JobState } from '#server/index';
import { Status, Typography, type StatusVariant } from '@strapi/design-system';
import type { ReactNode } from 'react';
import { useText } from '../hooks/useText';

export const stateColors: Record<
  JobState | 'held' | 'disabled' | 'active' | 'paused' | 'noWorker',
  StatusVariant
> = {
  waiting: 'secondary',
  running: 'alternative',
  succeeded: 'success',
  failed: 'danger',
  cancelled: 'neutral',
  skipped: 'neutral',
  held: 'warning',
  disabled: 'neutral',
  active: 'success',
  paused: 'warning',
  noWorker: 'danger',
};

export function StateBadge({ state }: { state: keyof typeof stateColors }): ReactNode {
  const text = useText();
  return (
    <Status role={undefined} size="XS" variant={stateColors[state]} width="max-content">
      <Typography variant="omega" fontWeight="bold">
        {text(`state.${state}`)}
      </Typography>
    </Status>
  );
}
