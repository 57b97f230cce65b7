import { Flex, Loader, Modal } from '@strapi/design-system';
import type { ReactNode } from 'react';
import { useJob } from '../../api/jobs';
import { Banner } from '../../components/Banner';
import { useLiveUpdates } from '../../hooks/useLiveUpdates';
import { useText } from '../../hooks/useText';
import { JobDetails } from './JobDetails';

export function JobModal({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const text = useText();
  const { currentData: job, error } = useJob(id, useLiveUpdates());

  return (
    <Modal.Root open onOpenChange={onClose}>
      <Modal.Content aria-describedby={undefined}>
        <Modal.Header closeLabel={text('job.close')}>
          <Modal.Title>{text('job.title', { id })}</Modal.Title>
        </Modal.Header>
        <Modal.Body>
          {error && <Banner variant="danger">{error.message ?? text('request.failed')}</Banner>}
          {job && <JobDetails job={job} />}
          {!job && !error && (
            <Flex justifyContent="center">
              <Loader>{text('list.loading')}</Loader>
            </Flex>
          )}
        </Modal.Body>
      </Modal.Content>
    </Modal.Root>
  );
}
