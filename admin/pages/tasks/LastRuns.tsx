import { Box, Flex } from '@strapi/design-system';
import type { ReactNode } from 'react';
import { useIntl } from 'react-intl';
import type { Task } from '../../api/tasks';
import { QuietLink, useWayBack } from '../../components/links';
import { StateBadge, stateColors } from '../../components/StateBadge';
import { RelativeTime } from '../../components/Time';
import { TwoLines } from '../../components/TwoLines';
import { useAllowed } from '../../hooks/useAllowed';
import { useText } from '../../hooks/useText';
import { paths, withQuery } from '../../paths';

/** The last outcome, which leads to its job, and a strip of those before, which leads to them all. */
export function LastRuns({ task: { lastRun, documentId, site } }: { task: Task }): ReactNode {
  const text = useText();
  const { formatList } = useIntl();
  const state = useWayBack();
  const mayFollow = useAllowed().may('read-jobs', site);
  if (!lastRun) return <TwoLines>{text('tasks.neverRun')}</TwoLines>;

  const linked = (to: string, content: ReactNode): ReactNode =>
    mayFollow ? (
      <QuietLink to={to} state={state}>
        {content}
      </QuietLink>
    ) : (
      content
    );

  const states = [lastRun.state, ...(lastRun.earlier ?? [])];
  const label = text('tasks.lastRuns', {
    states: formatList(states.map((each) => text(`state.${each}`))),
  });
  // A failure is taller as well as red, for those who cannot tell red from green.
  const strip = (
    <Flex role="img" aria-label={label} title={label} gap="2px" height="2.4rem">
      {states.toReversed().map((each, index) => (
        <Box
          key={index}
          width="3px"
          height={each === 'failed' ? '1.8rem' : '1rem'}
          borderRadius="2px"
          background={`${stateColors[each]}500`}
        />
      ))}
    </Flex>
  );

  return (
    <TwoLines detail={<RelativeTime value={lastRun.finishedAt} />}>
      <Flex gap={2} title={lastRun.error ?? undefined}>
        {linked(paths.job(lastRun.jobId), <StateBadge state={lastRun.state} />)}
        {linked(withQuery(paths.jobs, { taskId: documentId }), strip)}
      </Flex>
    </TwoLines>
  );
}
