import { Page } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { useReason } from '../hooks/useServerText';

/** Stands in for a screen whose data could not be loaded. */
export function FailedPage({ error }: { error: unknown }): ReactNode {
  return <Page.Error content={useReason()(error)} />;
}
