import { Button } from '@strapi/design-system';
import { ArrowClockwise } from '@strapi/icons';
import type { ReactNode } from 'react';
import { useRefresh } from '../api/runner';
import { useText } from '../hooks/useText';

export function RefreshButton(): ReactNode {
  const text = useText();
  const [refresh] = useRefresh();
  return (
    <Button variant="tertiary" startIcon={<ArrowClockwise />} onClick={() => refresh()}>
      {text('list.refresh')}
    </Button>
  );
}
