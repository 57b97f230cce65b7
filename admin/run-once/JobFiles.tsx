import type { StoredFile } from '#server/store/files/index';
import { Button, Flex } from '@strapi/design-system';
import { Download } from '@strapi/icons';
import { useFetchClient, useNotification } from '@strapi/strapi/admin';
import { useState, type ReactNode } from 'react';
import { useIntl } from 'react-intl';
import type { Job } from '../api/jobs';
import { Banner } from '../components/Banner';
import { Card } from '../components/Section';
import { TwoLines } from '../components/TwoLines';
import { useText } from '../hooks/useText';
import { useJobFiles } from './api';

/** What a job has left to download. */
export function JobFiles({ job: { id, finishedAt, taskClass, result } }: { job: Job }): ReactNode {
  const text = useText();
  const { currentData: files = [] } = useJobFiles({ id, finishedAt }, { skip: !finishedAt });
  if (files.length === 0) return null;

  const refused: number = taskClass === 'core::import' ? (Object(result).refused ?? 0) : 0;
  return (
    <Card title={text('files.title')} hint={text('files.hint')}>
      <div>
        {refused > 0 && (
          <Banner variant="warning">{text('files.refused', { count: refused })}</Banner>
        )}
        <Flex direction="column" alignItems="stretch" gap={3}>
          {files.map((file) => (
            <FileRow key={file.id} {...file} />
          ))}
        </Flex>
      </div>
    </Card>
  );
}

function FileRow({ id, name, size }: StoredFile): ReactNode {
  const text = useText();
  const { formatNumber } = useIntl();
  const { get } = useFetchClient();
  const { toggleNotification } = useNotification();
  const [isLoading, setIsLoading] = useState(false);

  /** A plain link would not carry the admin's token. */
  async function download(): Promise<void> {
    setIsLoading(true);
    try {
      const { data } = await get(`/task-manager/files/${id}`, { responseType: 'blob' });
      const href = URL.createObjectURL(data as Blob);
      Object.assign(document.createElement('a'), { href, download: name }).click();
      URL.revokeObjectURL(href);
    } catch {
      toggleNotification({ type: 'danger', message: text('request.failed') });
    }
    setIsLoading(false);
  }

  const [amount, unit] = size < 1e6 ? [size / 1e3, 'kilobyte'] : [size / 1e6, 'megabyte'];
  return (
    <Flex justifyContent="space-between" gap={4}>
      <TwoLines detail={formatNumber(amount, { style: 'unit', unit, maximumSignificantDigits: 3 })}>
        {name}
      </TwoLines>
      <Button
        variant="secondary"
        startIcon={<Download />}
        loading={isLoading}
        aria-label={text('files.downloadNamed', { name })}
        onClick={download}
      >
        {text('files.download')}
      </Button>
    </Flex>
  );
}
