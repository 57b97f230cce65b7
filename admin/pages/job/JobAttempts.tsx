import { Flex, Typography } from '@strapi/design-system';
import type { ReactNode } from 'react';
import type { Job } from '../../api/jobs';
import { Card, Quiet, Stack } from '../../components/Section';
import { StateBadge } from '../../components/StateBadge';
import { AbsoluteTime } from '../../components/Time';
import { useText } from '../../hooks/useText';
import { Output } from './Output';

/** Each attempt, the newest first. */
export function JobAttempts({ job }: { job: Job }): ReactNode {
  const text = useText();
  const attempts = job.errors.map((error) => ({
    number: error.attempt,
    state: 'failed' as Job['state'],
    at: error.at as string | null,
    error: messageAndStack(error),
  }));
  if (job.attempts > (attempts.at(-1)?.number ?? 0) && job.state !== 'waiting') {
    attempts.push({
      number: job.attempts,
      state: job.state,
      at: job.finishedAt ?? job.startedAt,
      error: '',
    });
  }
  if (attempts.length === 0) return null;

  return (
    <Card title={text('job.attempts')}>
      {attempts.toReversed().map(({ number, state, at, error }) => (
        <Stack key={number} gap={2}>
          <Flex gap={3}>
            <Typography tag="h3" fontWeight="semiBold">
              {text('job.attempt', { number })}
            </Typography>
            <StateBadge state={state} />
            {at && (
              <Quiet>
                <AbsoluteTime value={at} />
              </Quiet>
            )}
          </Flex>
          {error && <Output>{error}</Output>}
        </Stack>
      ))}
    </Card>
  );
}

/** A stack usually starts with its message, but not if the message was changed later. */
function messageAndStack({ message, stack }: { message: string; stack?: string | null }): string {
  return stack?.includes(message) ? stack : [message, stack].filter(Boolean).join('\n');
}
