import type { Core } from '@strapi/strapi';
import { describeError, type ErrorText } from '../engine/jobs/describe-error';
import type { Failure } from '../engine/jobs/ledger';
import type { Logger } from '../engine/surroundings';

/** The payload of `task-manager.job.failed` and `task-manager.job.retrying`. */
export interface JobFailureEvent {
  id: string;
  taskClass: string;
  queue: string;
  site: string | null;
  taskId: string | null;
  attempt: number;
  error: ErrorText;
}

export function announceFailure(strapi: Core.Strapi, logger: Logger, failure: Failure): void {
  const { id, taskClass, queue, site, taskId } = failure.job;
  const { attempt, message, stack } = failure.error;
  const what = `Job ${id} (${taskClass}) failed in attempt ${attempt}`;
  if (failure.willRetry) logger.warn(`${what}, and will be retried: ${message}`);
  else logger.error(`${what}: ${stack?.includes(message) ? stack : message}`);

  const name = `task-manager.job.${failure.willRetry ? 'retrying' : 'failed'}`;
  const event: JobFailureEvent = {
    id,
    taskClass,
    queue,
    site,
    taskId,
    attempt,
    error: { message, stack },
  };
  strapi.eventHub
    .emit(name, event)
    .catch((error) =>
      logger.error(`A listener to ${name} failed: ${describeError(error).message}`),
    );
}
