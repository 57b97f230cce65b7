import type { RunDueResult } from '#server/index';
import { Button } from '@strapi/design-system';
import { ClockCounterClockwise, Lightning, Play, Stop } from '@strapi/icons';
import type { ReactNode } from 'react';
import { useIntl } from 'react-intl';
import { useRunDue, useRunner, useSwitchTimer } from '../api/runner';
import { useAllowed } from '../hooks/useAllowed';
import { useListQuery } from '../hooks/useListQuery';
import { useLiveUpdates } from '../hooks/useLiveUpdates';
import { useOutcomeNotice } from '../hooks/useOutcomeNotice';
import { useText } from '../hooks/useText';
import { Banner } from './Banner';
import { Confirm } from './Confirm';

export function RunDueButton(): ReactNode {
  const text = useText();
  const notify = useOutcomeNotice();
  const { formatList } = useIntl();
  const { site } = useListQuery();
  const { may } = useAllowed();
  const [runDue, { isLoading }] = useRunDue();
  if (!may('control-runner', site)) return null;

  const describe = ({ jobs, pausedQueues }: RunDueResult): string =>
    pausedQueues.length > 0
      ? text('runner.ranDuePaused', { jobs, queues: formatList(pausedQueues) })
      : text('runner.ranDue', { jobs });

  return (
    <Button
      variant="tertiary"
      startIcon={<Lightning />}
      loading={isLoading}
      onClick={() => notify(runDue({ site }), describe)}
    >
      {text('runner.runDue')}
    </Button>
  );
}

export function TimerButtons(): ReactNode {
  const text = useText();
  const notify = useOutcomeNotice();
  const { mayEverywhere } = useAllowed();
  const { data: status } = useRunner();
  const [switchTimer, { isLoading }] = useSwitchTimer();
  if (!status || !mayEverywhere('control-runner')) return null;

  const { runner, stopped } = status;
  return (
    <>
      {(runner === 'timer' || runner === 'process') && (
        <Button
          variant="tertiary"
          startIcon={<ClockCounterClockwise />}
          disabled={isLoading}
          onClick={() => notify(switchTimer('restart'), () => text('runner.restarted'))}
        >
          {text('runner.restart')}
        </Button>
      )}
      {!stopped && (
        <Confirm
          question={text('runner.confirmStop')}
          onConfirm={() => notify(switchTimer('stop'), () => text('runner.wasStopped', { runner }))}
        >
          {(ask) => (
            <Button variant="tertiary" startIcon={<Stop />} disabled={isLoading} onClick={ask}>
              {text('runner.stop', { runner })}
            </Button>
          )}
        </Confirm>
      )}
    </>
  );
}

export function StoppedBanner(): ReactNode {
  const text = useText();
  const notify = useOutcomeNotice();
  const { mayEverywhere } = useAllowed();
  const { data: status } = useRunner(undefined, useLiveUpdates());
  const [switchTimer, { isLoading }] = useSwitchTimer();
  if (!status) return null;

  const { runner, running, stopped } = status;
  if (!stopped) {
    const isIdleHere = runner === 'timer' && !running;
    return isIdleHere && <Banner variant="warning">{text('runner.stoppedHere')}</Banner>;
  }
  const startButton = mayEverywhere('control-runner') && (
    <Button
      variant="tertiary"
      startIcon={<Play />}
      loading={isLoading}
      onClick={() => notify(switchTimer('start'), () => text('runner.started', { runner }))}
    >
      {text('runner.start', { runner })}
    </Button>
  );
  return (
    <Banner variant="warning" action={startButton}>
      {text('runner.stopped', { runner })}
    </Banner>
  );
}
