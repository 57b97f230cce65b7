import { Button } from '@strapi/design-system';
import type { ReactNode } from 'react';
import { useIntl } from 'react-intl';
import { useHeldTasks, useReleaseTasks } from '../../api/tasks';
import { Banner } from '../../components/Banner';
import { useAllowed } from '../../hooks/useAllowed';
import { useLiveUpdates } from '../../hooks/useLiveUpdates';
import { useOutcomeNotice } from '../../hooks/useOutcomeNotice';
import { useText } from '../../hooks/useText';

export function HeldTasksBanner(): ReactNode {
  const text = useText();
  const { formatList } = useIntl();
  const notify = useOutcomeNotice();
  const { isSuperAdmin } = useAllowed();
  const { data: held } = useHeldTasks(undefined, useLiveUpdates());
  const [release, { isLoading }] = useReleaseTasks();
  if (!held || held.count + held.queues.length === 0) return null;

  const sentences = [
    held.count > 0 && text('held.tasks', { count: held.count }),
    held.queues.length > 0 && text('held.jobs', { queues: formatList(held.queues) }),
    !isSuperAdmin && text('held.askSuperAdmin'),
  ];
  const releaseButton = (
    <Button
      variant="tertiary"
      loading={isLoading}
      onClick={() => notify(release(), () => text('held.released'))}
    >
      {text('held.release')}
    </Button>
  );
  return (
    <Banner variant="warning" action={isSuperAdmin && releaseButton}>
      {sentences.filter(Boolean).join(' ')}
    </Banner>
  );
}
