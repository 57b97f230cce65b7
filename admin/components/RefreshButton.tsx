import { Button } from '@strapi/design-system';
import { ArrowClockwise } from '@strapi/icons';
import type { ReactNode } from 'react';
import { useText } from '../hooks/useText';

export function RefreshButton({ onClick }: { onClick: () => void }): ReactNode {
  const text = useText();
  return (
    <Button variant="tertiary" startIcon={<ArrowClockwise />} onClick={onClick}>
      {text('list.refresh')}
    </Button>
  );
}
