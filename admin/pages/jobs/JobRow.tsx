import { Flex, IconButton } from '@strapi/design-system';
import { Eye } from '@strapi/icons';
import { Table } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { useIntl } from 'react-intl';
import type { JobSummary } from '../../api/jobs';
import { AbsoluteTime, RelativeTime } from '../../components/Time';
import { TwoLines } from '../../components/TwoLines';
import { useSiteName } from '../../hooks/useSiteName';
import { useText } from '../../hooks/useText';
import { JobStatus } from './JobStatus';

interface JobRowProps {
  job: JobSummary;
  onOpen: () => void;
}

export function JobRow({ job, onOpen, ...rowProps }: JobRowProps): ReactNode {
  const text = useText();
  const siteName = useSiteName();
  const time = job.state === 'waiting' ? job.runAt : (job.startedAt ?? job.runAt);

  return (
    <Table.Row {...rowProps} cursor="pointer" onClick={onOpen}>
      <Table.Cell>
        <TwoLines isTitle detail={job.taskName && job.taskClass}>
          {job.taskName ?? job.taskClass}
        </TwoLines>
      </Table.Cell>
      <Table.Cell>
        <TwoLines>{siteName(job.site)}</TwoLines>
      </Table.Cell>
      <Table.Cell>
        <JobStatus job={job} />
      </Table.Cell>
      <Table.Cell>
        <TwoLines detail={time && <AbsoluteTime value={time} />}>
          {time ? <RelativeTime value={time} /> : text('list.nothing')}
        </TwoLines>
      </Table.Cell>
      <Table.Cell>
        <TwoLines>
          <Duration job={job} />
        </TwoLines>
      </Table.Cell>
      <Table.Cell>
        <Flex justifyContent="flex-end">
          <IconButton variant="ghost" label={text('jobs.open')} onClick={onOpen}>
            <Eye />
          </IconButton>
        </Flex>
      </Table.Cell>
    </Table.Row>
  );
}

const units = [
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const;

function Duration({ job: { startedAt, finishedAt } }: { job: JobSummary }): ReactNode {
  const text = useText();
  const { formatNumber } = useIntl();
  if (!startedAt || !finishedAt) return text('list.nothing');

  const ms = Date.parse(finishedAt) - Date.parse(startedAt);
  const [unit, size] = units.find(([, length]) => ms >= length) ?? ['millisecond', 1];
  return formatNumber(ms / size, { style: 'unit', unit, maximumFractionDigits: 1 });
}
