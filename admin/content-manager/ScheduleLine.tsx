import { Flex, Typography } from '@strapi/design-system';
import { Clock, WarningCircle } from '@strapi/icons';
import type { ReactNode } from 'react';
import { AbsoluteTime } from '../components/Time';
import { useText } from '../hooks/useText';
import type { Schedule } from './api';

const COLOURS = { scheduled: 'primary600', failed: 'danger600', stopped: 'warning600' } as const;

/** What is to happen and when, or what became of it. */
export function ScheduleLine({ schedule }: { schedule: Schedule }): ReactNode {
  const text = useText();
  const { at, state } = schedule;
  const action = text(`publishing.${schedule.action}`);
  const Icon = state === 'scheduled' ? Clock : WarningCircle;
  return (
    <Flex gap={2} alignItems="center">
      <Icon aria-hidden fill={COLOURS[state]} style={{ flexShrink: 0 }} />
      <Flex direction="column" alignItems="flex-start">
        <Typography
          fontWeight="semiBold"
          textColor={state === 'failed' ? 'danger600' : 'neutral800'}
        >
          {state === 'scheduled' ? action : text(`publishing.${state}`, { action })}
        </Typography>
        <Typography variant="pi" textColor="neutral600">
          <AbsoluteTime value={at} />
        </Typography>
      </Flex>
    </Flex>
  );
}
