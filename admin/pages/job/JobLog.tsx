import type { ReactNode } from 'react';
import { useIntl } from 'react-intl';
import { styled } from 'styled-components';
import type { Job } from '../../api/jobs';
import { Card, Quiet } from '../../components/Section';
import { useServerText } from '../../hooks/useServerText';
import { useText } from '../../hooks/useText';
import { Output } from './Output';

// A reversed column stays scrolled to its end as lines come in, unless the reader has moved up.
const Tail = styled(Output)`
  display: flex;
  flex-direction: column-reverse;
`;

// The theme has no warning colour that is dark enough for text.
const levelColors = { info: 'neutral800', warn: 'neutral800', error: 'danger700' } as const;

const Line = styled.div<{ $level: keyof typeof levelColors }>`
  display: flex;
  gap: ${({ theme }) => theme.spaces[3]};
  color: ${({ theme, $level }) => theme.colors[levelColors[$level]]};

  time {
    flex: none;
    color: ${({ theme }) => theme.colors.neutral600};
  }
`;

export function JobLog({ job: { log, state } }: { job: Job }): ReactNode {
  const text = useText();
  const translate = useServerText();
  const { formatTime } = useIntl();
  // A skipped job never ran: its log is the plugin's reason, and no job's own output.
  const show = (message: string): string => (state === 'skipped' ? translate(message) : message);
  return (
    <Card title={text('job.log')}>
      {log.length === 0 ? (
        <Quiet>{text('job.noLog')}</Quiet>
      ) : (
        <Tail role="log" aria-label={text('job.log')}>
          <div>
            {log.map(({ at, level, message }, index) => (
              <Line key={index} $level={level}>
                <time dateTime={at}>
                  {formatTime(at, { hour: 'numeric', minute: '2-digit', second: '2-digit' })}
                </time>
                <span>{text('job.logLine', { level, message: show(message) })}</span>
              </Line>
            ))}
          </div>
        </Tail>
      )}
    </Card>
  );
}
