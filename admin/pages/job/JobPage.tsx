import { Grid, ProgressBar } from '@strapi/design-system';
import { Layouts, Page } from '@strapi/strapi/admin';
import { useState, type ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import { styled } from 'styled-components';
import type { Refusal } from '../../api/base';
import { useJob, type Job } from '../../api/jobs';
import { Banner } from '../../components/Banner';
import { BackLink, useBackPath } from '../../components/links';
import { Card, Cell, Stack } from '../../components/Section';
import { useLiveUpdates } from '../../hooks/useLiveUpdates';
import { useReason } from '../../hooks/useServerText';
import { useText } from '../../hooks/useText';
import { paths } from '../../paths';
import { JobFiles } from '../../run-once/JobFiles';
import { JobButton } from '../jobs/JobButton';
import { describeProgress } from '../jobs/JobStatus';
import { JobAttempts } from './JobAttempts';
import { JobFacts } from './JobFacts';
import { JobLog } from './JobLog';
import { Output } from './Output';

const LIVE_MS = 1000;

// The design system's bar is short, and coloured for a dark backdrop.
const WideBar = styled(ProgressBar)`
  && {
    width: 100%;
    background-color: ${({ theme }) => theme.colors.neutral150};
  }
  && > * {
    background-color: ${({ theme }) => theme.colors.primary600};
  }
`;

export function JobPage(): ReactNode {
  const text = useText();
  const reasonFor = useReason();
  const { id = '' } = useParams();
  const back = useBackPath(paths.jobs);
  const [isOver, setIsOver] = useState(false);
  const { currentData: job, error } = useJob(id, useLiveUpdates(isOver ? 0 : LIVE_MS));
  const hasEnded = Boolean(job?.finishedAt) || (error as Refusal | undefined)?.status === 404;
  if (hasEnded !== isOver) setIsOver(hasEnded);
  if (!job && !error) return <Page.Loading />;

  const title = job ? (job.taskName ?? job.taskClass) : text('jobs.title');
  return (
    <Page.Main>
      <Page.Title>{title}</Page.Title>
      <Layouts.Header
        title={title}
        subtitle={text('job.title', { id })}
        navigationAction={<BackLink to={back} />}
        primaryAction={job && <JobButton job={job} isPrimary />}
      />
      <Layouts.Content>
        {error && <Banner variant="danger">{reasonFor(error)}</Banner>}
        {job?.isWithheld && <Banner variant="primary">{text('job.withheld')}</Banner>}
        {job && (
          <Grid.Root gap={6}>
            <Cell columns={8}>
              <JobCards job={job} />
            </Cell>
            <Cell columns={4}>
              <JobFacts job={job} />
            </Cell>
          </Grid.Root>
        )}
      </Layouts.Content>
    </Page.Main>
  );
}

function JobCards({ job }: { job: Job }): ReactNode {
  const { progress } = job;
  const text = useText();
  const percent = progress?.total
    ? Math.min(100, Math.round((100 * progress.done) / progress.total))
    : null;
  const values = [
    ['job.result', job.result],
    ['field.params', job.isWithheld ? null : job.params],
    ['job.event', job.event],
  ] as const;

  return (
    <Stack>
      {progress && (
        <Card title={text('job.progress')} hint={describeProgress(text, progress)}>
          {percent !== null && (
            <WideBar aria-label={text('job.progress')} aria-valuenow={percent} value={percent} />
          )}
        </Card>
      )}
      <JobFiles job={job} />
      <JobAttempts job={job} />
      {!job.isWithheld && <JobLog job={job} />}
      {values
        .filter(([, value]) => value !== null)
        .map(([label, value]) => (
          <Card key={label} title={text(label)}>
            <Output>{JSON.stringify(value, null, 2)}</Output>
          </Card>
        ))}
    </Stack>
  );
}
