import { Flex, Typography } from '@strapi/design-system';
import { Information } from '@strapi/icons';
import { useDebounce, useForm } from '@strapi/strapi/admin';
import { useMemo, type ReactNode } from 'react';
import { useIntl } from 'react-intl';
import { useForecast, type Forecast } from '../../../api/task-form';
import { Quiet, Stack } from '../../../components/Section';
import { AbsoluteTime, RelativeTime } from '../../../components/Time';
import { useScheduleWords } from '../../../hooks/useScheduleWords';
import { useReason } from '../../../hooks/useServerText';
import { useText } from '../../../hooks/useText';
import type { TaskValues } from '../taskValues';
import { fromScheduleValues } from './scheduleValues';

/** The schedule in words and its next runs, from the very code that will run it. */
export function ScheduleForecast({ documentId }: { documentId: string | undefined }): ReactNode {
  const text = useText();
  const reasonFor = useReason();
  const { schedule, timeZone, startAt, endAt } = useForm(
    'ScheduleForecast',
    (form) => form.values as TaskValues,
  );
  const timing = useMemo(
    () => ({ documentId, schedule: fromScheduleValues(schedule), timeZone, startAt, endAt }),
    [documentId, schedule, timeZone, startAt, endAt],
  );
  const isBlank = (schedule.kind === 'cron' || schedule.kind === 'at') && !schedule[schedule.kind];
  const { data: reply, error } = useForecast(useDebounce(timing, 200), { skip: isBlank });

  function content(): ReactNode {
    if (isBlank) return <Quiet>{text('forecast.blank')}</Quiet>;
    if (reply && !error && 'phrase' in reply) return <Runs {...reply} />;
    const fault = error ?? (reply && 'errors' in reply ? reply.errors[0] : undefined);
    return fault && <Typography textColor="danger700">{reasonFor(fault)}</Typography>;
  }

  return (
    <Flex
      tag="aside"
      aria-label={text('forecast.title')}
      direction="column"
      alignItems="stretch"
      gap={3}
      padding={4}
      background="neutral100"
      hasRadius
      position="sticky"
      top="8rem"
    >
      <Typography tag="h3" variant="sigma" textColor="neutral600">
        {text('forecast.title')}
      </Typography>
      {content()}
    </Flex>
  );
}

function Runs({ phrase, timeZone, runs, isDue, remark }: Forecast): ReactNode {
  const text = useText();
  const inWords = useScheduleWords();
  const { formatDate } = useIntl();
  return (
    <>
      <Stack gap={1}>
        <Typography role="status" fontWeight="semiBold">
          {inWords(phrase)}
        </Typography>
        <Quiet>{text('forecast.zone', { timeZone })}</Quiet>
      </Stack>
      {runs.length === 0 && <Typography>{text('forecast.never')}</Typography>}
      {isDue && <Typography>{text('forecast.due')}</Typography>}
      <ol>
        {runs.map((run) => (
          <Flex key={run} tag="li" justifyContent="space-between" wrap="wrap" paddingBottom={2}>
            <Typography variant="pi">
              <AbsoluteTime value={run} timeZone={timeZone} withWeekday />
            </Typography>
            <Quiet>
              <RelativeTime value={run} />
            </Quiet>
          </Flex>
        ))}
      </ol>
      {remark && (
        <Flex gap={2} alignItems="flex-start">
          <Information aria-hidden fill="warning700" style={{ flex: 'none' }} />
          <Typography variant="pi">
            {text(`forecast.${remark.effect}`, {
              date: formatDate(remark.changeAt, {
                timeZone,
                year: 'numeric',
                month: 'long',
                day: 'numeric',
              }),
              time: remark.time ? inWords({ time: remark.time }) : '',
              movedTo: formatDate(remark.changeAt, {
                timeZone,
                timeStyle: 'short',
                hourCycle: 'h23',
              }),
            })}
          </Typography>
        </Flex>
      )}
    </>
  );
}
