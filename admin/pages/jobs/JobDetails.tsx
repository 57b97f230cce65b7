import { Flex, Grid, Typography } from '@strapi/design-system';
import type { ReactNode } from 'react';
import { useIntl } from 'react-intl';
import { styled } from 'styled-components';
import type { Job } from '../../api/jobs';
import { AbsoluteTime } from '../../components/Time';
import { useSiteName } from '../../hooks/useSiteName';
import { useText } from '../../hooks/useText';
import { JobStatus } from './JobStatus';

const Output = styled.pre`
  padding: ${({ theme }) => theme.spaces[3]};
  border-radius: ${({ theme }) => theme.borderRadius};
  background: ${({ theme }) => theme.colors.neutral100};
  color: ${({ theme }) => theme.colors.neutral800};
  font:
    1.2rem / 1.5 ui-monospace,
    monospace;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
`;

export function JobDetails({ job }: { job: Job }): ReactNode {
  const text = useText();
  const siteName = useSiteName();
  const { formatTime } = useIntl();

  const time = (value: string | null): ReactNode => value && <AbsoluteTime value={value} />;
  const facts: [string, ReactNode][] = [
    [text('jobs.column.state'), <JobStatus key="state" job={{ ...job, error: null }} />],
    [text('field.taskClass'), job.taskClass],
    [text('site.label'), siteName(job.site)],
    [text('job.runAt'), time(job.runAt)],
    [text('job.startedAt'), time(job.startedAt)],
    [text('job.finishedAt'), time(job.finishedAt)],
    [text('job.queue'), job.queue],
    [text('job.attempts'), job.attempts],
    [text('job.worker'), job.worker],
  ];

  const json = (value: unknown): string => (value == null ? '' : JSON.stringify(value, null, 2));
  const errors = job.errors.map((error): [string, string] => [
    text('job.attemptError', { attempt: error.attempt }),
    messageAndStack(error),
  ]);
  const log = job.log.map(
    ({ at, level, message }) => `${formatTime(at, { timeStyle: 'medium' })}  ${level}  ${message}`,
  );
  const outputs: [string, string][] = [
    [text('job.error'), job.error && errors.length === 0 ? messageAndStack(job.error) : ''],
    ...errors.toReversed(),
    [text('job.log'), log.join('\n')],
    [text('job.result'), json(job.result)],
    [text('form.parameters'), json(job.params)],
    [text('job.event'), json(job.event)],
  ];

  return (
    <Flex direction="column" alignItems="stretch" gap={5}>
      <Grid.Root tag="dl" gap={4}>
        {facts.map(([label, value]) => (
          <Grid.Item key={label} col={4} xs={6} direction="column" alignItems="flex-start" gap={1}>
            <Typography tag="dt" variant="sigma" textColor="neutral600">
              {label}
            </Typography>
            <Typography tag="dd" style={{ overflowWrap: 'anywhere' }}>
              {value ?? text('list.nothing')}
            </Typography>
          </Grid.Item>
        ))}
      </Grid.Root>
      {outputs
        .filter(([, content]) => content)
        .map(([label, content], index) => (
          <Flex key={index} tag="section" direction="column" alignItems="stretch" gap={1}>
            <Typography tag="h3" variant="sigma" textColor="neutral600">
              {label}
            </Typography>
            <Output>{content}</Output>
          </Flex>
        ))}
    </Flex>
  );
}

/** A stack usually starts with its message, but not if the message was changed later. */
function messageAndStack({ message, stack }: { message: string; stack?: string | null }): string {
  return stack?.includes(message) ? stack : [message, stack].filter(Boolean).join('\n');
}
