import { Box, Flex, Typography } from '@strapi/design-system';
import { Widget } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { useRunner } from '../api/runner';
import { useTasks, type Task } from '../api/tasks';
import { QuietLink } from '../components/links';
import { Quiet, Stack } from '../components/Section';
import { RelativeTime } from '../components/Time';
import { useLiveUpdates } from '../hooks/useLiveUpdates';
import { useScheduleWords } from '../hooks/useScheduleWords';
import { useText } from '../hooks/useText';
import { paths, withQuery } from '../paths';

const LINES = 6;

/** For Strapi's homepage: the tasks that fail, and those that run next. */
export function TasksWidget(): ReactNode {
  const text = useText();
  const inWords = useScheduleWords();
  const live = useLiveUpdates(10_000);
  const { data: status } = useRunner(undefined, live);
  const failing = useTasks({ status: 'failing', page: 1, pageSize: LINES / 2 }, live);
  const next = useTasks({ status: 'scheduled', sort: 'nextRunAt', page: 1, pageSize: LINES }, live);
  if (failing.error || next.error) return <Widget.Error />;
  if (!failing.data || !next.data) return <Widget.Loading />;

  const count = failing.data.meta.pagination.total;
  const coming = next.data.data.slice(0, LINES - failing.data.data.length);
  if (count + coming.length === 0) return <Widget.NoData>{text('widget.empty')}</Widget.NoData>;

  return (
    <Stack gap={4}>
      <Stack gap={2}>
        <Typography tag="h3" variant="sigma" textColor={count > 0 ? 'danger600' : 'success600'}>
          <QuietLink to={withQuery(paths.tasks, { status: 'failing' })}>
            {text('widget.failing', { count })}
          </QuietLink>
        </Typography>
        {failing.data.data.map((task) => (
          <Line
            key={task.documentId}
            task={task}
            time={task.lastRun!.finishedAt}
            detail={task.lastRun!.error}
          />
        ))}
      </Stack>
      <Stack gap={2}>
        <Typography
          tag="h3"
          variant="sigma"
          textColor={status?.stopped ? 'danger600' : 'neutral600'}
        >
          {text(status?.stopped ? 'widget.stopped' : 'widget.next')}
        </Typography>
        {coming.map((task) => (
          <Line
            key={task.documentId}
            task={task}
            time={task.nextRunAt!}
            detail={task.schedulePhrase ? inWords(task.schedulePhrase) : null}
          />
        ))}
      </Stack>
    </Stack>
  );
}

function Line({
  task,
  time,
  detail,
}: {
  task: Task;
  time: string;
  detail: string | null;
}): ReactNode {
  return (
    <Flex gap={3} alignItems="baseline">
      <Typography ellipsis fontWeight="semiBold" maxWidth="50%">
        <QuietLink to={paths.task(task.documentId)}>{task.name}</QuietLink>
      </Typography>
      <Typography ellipsis flex={1} variant="pi" textColor="neutral600" title={detail ?? undefined}>
        {detail}
      </Typography>
      <Box shrink={0}>
        <Quiet>
          <RelativeTime value={time} />
        </Quiet>
      </Box>
    </Flex>
  );
}
