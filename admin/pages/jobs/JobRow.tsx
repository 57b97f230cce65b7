import { Flex } from '@strapi/design-system';
import { Table } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import type { JobSummary } from '../../api/jobs';
import { QuietLink, useWayBack } from '../../components/links';
import { AbsoluteTime, RelativeTime, useDuration } from '../../components/Time';
import { TwoLines } from '../../components/TwoLines';
import { useSiteName } from '../../hooks/useSiteName';
import { useText } from '../../hooks/useText';
import { paths } from '../../paths';
import { JobButton } from './JobButton';
import { JobStatus } from './JobStatus';

export function JobRow({ job, ...rowProps }: { job: JobSummary }): ReactNode {
  const { id, taskName, taskClass, startedAt, finishedAt } = job;
  const text = useText();
  const duration = useDuration();
  const site = useSiteName()(job.site);
  const navigate = useNavigate();
  const state = useWayBack();
  const time = finishedAt ?? (job.state === 'running' ? startedAt : null) ?? job.runAt;

  return (
    <Table.Row
      {...rowProps}
      cursor="pointer"
      onClick={({ target }: { target: EventTarget }) => {
        if (!(target as Element).closest('a, button')) navigate(paths.job(id), { state });
      }}
    >
      <Table.Cell>
        <TwoLines
          isTitle
          detail={taskName ? text('list.pair', { first: taskClass, second: site }) : site}
        >
          <QuietLink to={paths.job(id)} state={state}>
            {taskName ?? taskClass}
          </QuietLink>
        </TwoLines>
      </Table.Cell>
      <Table.Cell>
        <JobStatus job={job} />
      </Table.Cell>
      <Table.Cell>
        <TwoLines>{job.queue}</TwoLines>
      </Table.Cell>
      <Table.Cell>
        <TwoLines detail={time && <AbsoluteTime value={time} />}>
          {time ? <RelativeTime value={time} /> : text('list.nothing')}
        </TwoLines>
      </Table.Cell>
      <Table.Cell>
        <TwoLines detail={job.attempts > 1 && text('job.attemptCount', { count: job.attempts })}>
          {startedAt && finishedAt
            ? duration(Date.parse(finishedAt) - Date.parse(startedAt))
            : text('list.nothing')}
        </TwoLines>
      </Table.Cell>
      <Table.Cell>
        <Flex justifyContent="flex-end">
          <JobButton job={job} />
        </Flex>
      </Table.Cell>
    </Table.Row>
  );
}
