import type { RunDueResult } from '#server/index';
import { Button } from '@strapi/design-system';
import { ClockCounterClockwise, Lightning } from '@strapi/icons';
import type { ReactNode } from 'react';
import type { ListQuery } from '../../api/base';
import { useRestartTimer, useRunDue, useRunner } from '../../api/runner';
import { Banner } from '../../components/Banner';
import { useLiveUpdates } from '../../hooks/useLiveUpdates';
import { useOutcomeNotice } from '../../hooks/useOutcomeNotice';
import { useText } from '../../hooks/useText';

export function RunnerButtons({ site }: Pick<ListQuery, 'site'>): ReactNode {
  const text = useText();
  const notify = useOutcomeNotice();
  const { data: status } = useRunner();
  const [runDue, { isLoading: isChecking }] = useRunDue();
  const [restart, { isLoading: isRestarting }] = useRestartTimer();

  const describeCheck = ({ jobs, pausedQueues }: RunDueResult): string =>
    pausedQueues.length > 0
      ? text('runner.ranDuePaused', { jobs, queues: pausedQueues.join(', ') })
      : text('runner.ranDue', { jobs });

  return (
    <>
      <Button
        variant="tertiary"
        startIcon={<Lightning />}
        loading={isChecking}
        onClick={() => notify(runDue({ site }), describeCheck)}
      >
        {text('runner.runDue')}
      </Button>
      {status?.runner === 'timer' && (
        <Button
          variant="tertiary"
          startIcon={<ClockCounterClockwise />}
          loading={isRestarting}
          onClick={() => notify(restart(), () => text('runner.restarted'))}
        >
          {text('runner.restart')}
        </Button>
      )}
    </>
  );
}

export function StoppedTimerBanner(): ReactNode {
  const text = useText();
  const { data: status } = useRunner(undefined, useLiveUpdates());
  if (status?.runner !== 'timer' || status.running) return null;
  return <Banner variant="warning">{text('runner.stopped')}</Banner>;
}
