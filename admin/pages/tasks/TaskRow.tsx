import { Badge, Flex } from '@strapi/design-system';
import { Table } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { useIntl } from 'react-intl';
import type { ListedTask } from '../../api/tasks';
import { QuietLink, useWayBack } from '../../components/links';
import { StateBadge } from '../../components/StateBadge';
import { AbsoluteTime, RelativeTime } from '../../components/Time';
import { TwoLines } from '../../components/TwoLines';
import { useScheduleWords } from '../../hooks/useScheduleWords';
import { useSiteName } from '../../hooks/useSiteName';
import { useText } from '../../hooks/useText';
import { paths } from '../../paths';
import { LastRuns } from './LastRuns';
import { EnabledSwitch, TaskActions } from './TaskActions';

interface TaskRowProps {
  task: ListedTask;
  checkbox: ReactNode;
}

/** The row's other props come from Strapi's table, which numbers its rows for the keyboard. */
export function TaskRow({ task, checkbox, ...rowProps }: TaskRowProps): ReactNode {
  const cells = [Name, WhenItRuns, NextRun, LastRuns, EnabledSwitch, TaskActions];
  return (
    <Table.Row {...rowProps}>
      {checkbox && <Table.Cell>{checkbox}</Table.Cell>}
      {cells.map((Content, column) => (
        <Table.Cell key={column}>
          <Content task={task} />
        </Table.Cell>
      ))}
    </Table.Row>
  );
}

function Name({ task }: { task: ListedTask }): ReactNode {
  const text = useText();
  const siteName = useSiteName();
  const state = useWayBack();
  const badges = [
    ['running', 'alternative', task.isRunning],
    ['late', 'warning', task.isLate],
    ['failing', 'danger', task.enabled && task.lastRun?.state === 'failed'],
    ['declared', 'neutral', task.declared],
  ] as const;

  const detail = (
    <Flex gap={1} wrap="wrap">
      <span>{text('list.pair', { first: task.taskClass, second: siteName(task.site) })}</span>
      {badges
        .filter(([, , isTrue]) => isTrue)
        .map(([status, color]) => (
          <Badge
            key={status}
            size="S"
            backgroundColor={`${color}100`}
            textColor={color === 'warning' ? 'neutral800' : `${color}700`}
          >
            {text(`status.${status}`)}
          </Badge>
        ))}
    </Flex>
  );
  return (
    <TwoLines isTitle detail={detail}>
      <QuietLink
        to={paths.task(task.documentId)}
        state={state}
        title={task.description ?? undefined}
      >
        {task.name}
      </QuietLink>
    </TwoLines>
  );
}

function WhenItRuns({ task }: { task: ListedTask }): ReactNode {
  const text = useText();
  const inWords = useScheduleWords();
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

  if (!task.schedulePhrase) return <TwoLines>{triggers || text('tasks.manual')}</TwoLines>;
  // The cell cuts long words short, so they are also its tooltip.
  const words = inWords(task.schedulePhrase);
  return (
    <TwoLines detail={triggers}>
      <span title={words}>{words}</span>
    </TwoLines>
  );
}

function NextRun({ task }: { task: ListedTask }): ReactNode {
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
