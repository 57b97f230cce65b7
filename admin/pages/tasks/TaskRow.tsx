import { Badge, Flex } from '@strapi/design-system';
import { Table } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { useIntl } from 'react-intl';
import { Link } from 'react-router-dom';
import type { Task } from '../../api/tasks';
import { StateBadge } from '../../components/StateBadge';
import { AbsoluteTime, RelativeTime } from '../../components/Time';
import { TwoLines } from '../../components/TwoLines';
import { useAllowed } from '../../hooks/useAllowed';
import { useSiteName } from '../../hooks/useSiteName';
import { useText } from '../../hooks/useText';
import { paths } from '../../paths';
import { TaskActions } from './TaskActions';

/** The row's other props come from Strapi's table, which numbers its rows for the keyboard. */
export function TaskRow({ task, ...rowProps }: { task: Task }): ReactNode {
  const text = useText();
  const siteName = useSiteName();
  const classAndOwner = (
    <Flex gap={2} wrap="wrap">
      {task.taskClass}
      {task.declared && <Badge size="S">{text('tasks.declared')}</Badge>}
    </Flex>
  );

  return (
    <Table.Row {...rowProps}>
      <Table.Cell>
        <TwoLines isTitle detail={classAndOwner}>
          {task.name}
        </TwoLines>
      </Table.Cell>
      <Table.Cell>
        <TwoLines>{siteName(task.site)}</TwoLines>
      </Table.Cell>
      <Table.Cell>
        <WhenItRuns task={task} />
      </Table.Cell>
      <Table.Cell>
        <NextRun task={task} />
      </Table.Cell>
      <Table.Cell>
        <LastOutcome task={task} />
      </Table.Cell>
      <Table.Cell>
        <TaskActions task={task} />
      </Table.Cell>
    </Table.Row>
  );
}

function WhenItRuns({ task }: { task: Task }): ReactNode {
  const text = useText();
  const { formatList } = useIntl();
  const triggers = task.triggers
    .map(({ contentType, events }) =>
      text('tasks.trigger', {
        events: formatList(
          events.map((event) => text(`event.${event}`)),
          { type: 'disjunction' },
        ),
        contentType: contentType.slice(contentType.lastIndexOf('.') + 1),
      }),
    )
    .join('; ');

  if (task.scheduleInWords) return <TwoLines detail={triggers}>{task.scheduleInWords}</TwoLines>;
  return <TwoLines>{triggers || text('tasks.manual')}</TwoLines>;
}

function NextRun({ task }: { task: Task }): ReactNode {
  const text = useText();
  if (task.held) return <StateBadge state="held" />;
  if (!task.enabled) return <StateBadge state="disabled" />;
  if (!task.nextRunAt) return <TwoLines>{text('list.nothing')}</TwoLines>;
  return (
    <TwoLines detail={<AbsoluteTime value={task.nextRunAt} timeZone={task.timeZone} />}>
      <RelativeTime value={task.nextRunAt} />
    </TwoLines>
  );
}

function LastOutcome({ task: { lastRun } }: { task: Task }): ReactNode {
  const text = useText();
  const { readJobs } = useAllowed();
  if (!lastRun) return <TwoLines>{text('tasks.neverRun')}</TwoLines>;

  const outcome = (
    <TwoLines detail={<RelativeTime value={lastRun.finishedAt} />}>
      <StateBadge state={lastRun.state} />
    </TwoLines>
  );
  if (!readJobs) return outcome;
  return (
    <Link
      to={paths.job(lastRun.jobId)}
      title={lastRun.error ?? undefined}
      style={{ display: 'block', textDecoration: 'none' }}
    >
      {outcome}
    </Link>
  );
}
