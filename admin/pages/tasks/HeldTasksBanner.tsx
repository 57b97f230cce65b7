import { Button } from '@strapi/design-system';
import type { ReactNode } from 'react';
import { useHeldTasks, useReleaseTasks } from '../../api/tasks';
import { Banner } from '../../components/Banner';
import { useAllowed } from '../../hooks/useAllowed';
import { useLiveUpdates } from '../../hooks/useLiveUpdates';
import { useOutcomeNotice } from '../../hooks/useOutcomeNotice';
import { useText } from '../../hooks/useText';

export function HeldTasksBanner(): ReactNode {
  const text = useText();
  const notify = useOutcomeNotice();
  const { isSuperAdmin } = useAllowed();
  const { data: held } = useHeldTasks(undefined, useLiveUpdates());
  const [release, { isLoading }] = useReleaseTasks();
  if (!held?.count) return null;

  const releaseButton = (
    <Button
      variant="tertiary"
      loading={isLoading}
      onClick={() => notify(release(), () => text('held.released', held))}
    >
      {text('held.release', held)}
    </Button>
  );
  return (
    <Banner variant="warning" action={isSuperAdmin && releaseButton}>
      {text('held.explanation', held)} {!isSuperAdmin && text('held.askSuperAdmin')}
    </Banner>
  );
}
