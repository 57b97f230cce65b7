import { LinkButton } from '@strapi/design-system';
import { Play } from '@strapi/icons';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { useAllowed } from '../hooks/useAllowed';
import { useListQuery } from '../hooks/useListQuery';
import { useText } from '../hooks/useText';
import { paths, withQuery } from '../paths';

/** It amounts to making a task and executing it, and then leads to the job. */
export function useMayRunOnce(): (site?: string | null) => boolean {
  const { may } = useAllowed();
  return (site) => may('edit-tasks', site) && may('execute-tasks', site) && may('read-jobs', site);
}

export function RunOnceButton({ taskClass }: { taskClass: string }): ReactNode {
  const text = useText();
  const { site } = useListQuery();
  if (!useMayRunOnce()()) return null;
  return (
    <LinkButton
      tag={Link}
      to={withQuery(`${paths.classes}/run`, { site, taskClass })}
      variant="secondary"
      startIcon={<Play />}
    >
      {text('runOnce.open')}
    </LinkButton>
  );
}
