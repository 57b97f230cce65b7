import { Link, Typography } from '@strapi/design-system';
import type { ReactNode } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import type { Job } from '../../api/jobs';
import { Card } from '../../components/Section';
import { AbsoluteTime, useDuration } from '../../components/Time';
import { useSiteName } from '../../hooks/useSiteName';
import { useText, type TextKey } from '../../hooks/useText';
import { paths } from '../../paths';
import { JobStatus } from '../jobs/JobStatus';

export function JobFacts({ job }: { job: Job }): ReactNode {
  const { taskId, taskName, startedAt, finishedAt } = job;
  const text = useText();
  const duration = useDuration();
  const siteName = useSiteName();

  const time = (value: string | null): ReactNode => value && <AbsoluteTime value={value} />;
  const taskLink = taskId && taskName && (
    <Link tag={RouterLink} to={paths.task(taskId)}>
      {taskName}
    </Link>
  );
  const facts: [TextKey, ReactNode][] = [
    ['job.state', <JobStatus key="state" job={{ ...job, error: null, progress: null }} />],
    ['job.task', taskLink],
    ['field.taskClass', job.taskClass],
    ['site.label', siteName(job.site)],
    ['job.queue', job.queue],
    ['job.worker', job.worker],
    ['job.runAt', time(job.runAt)],
    ['job.startedAt', time(startedAt)],
    ['job.finishedAt', time(finishedAt)],
    [
      'job.duration',
      startedAt && finishedAt && duration(Date.parse(finishedAt) - Date.parse(startedAt)),
    ],
  ];

  return (
    <Card title={text('form.details')}>
      <dl>
        {facts
          .filter(([, value]) => value)
          .map(([label, value]) => (
            <div key={label} style={{ marginBottom: '1.6rem' }}>
              <Typography tag="dt" variant="sigma" textColor="neutral600" marginBottom={1}>
                {text(label)}
              </Typography>
              <Typography tag="dd" style={{ overflowWrap: 'anywhere' }}>
                {value}
              </Typography>
            </div>
          ))}
      </dl>
    </Card>
  );
}
