import type { Core, UID } from '@strapi/strapi';
import { errors } from '@strapi/utils';
import { TASK_UID } from '../content-types';
import type { TaskInput } from './inputs';
import type { TaskManager } from './task-manager';

/**
 * A task that is written through the Document Service takes the service's own path, so that it is
 * validated, its secrets are encrypted and its next run follows its rule.
 */
export function routeTaskWrites(strapi: Core.Strapi, tasks: TaskManager): void {
  const read = (documentId: string): Promise<unknown> =>
    strapi.documents(TASK_UID as UID.ContentType).findOne({ documentId });

  async function write(
    action: string,
    { documentId, data }: { documentId: string; data: TaskInput },
  ): Promise<unknown> {
    if (action === 'create') return read((await tasks.createTask(data)).documentId);
    if (action === 'clone') throw new errors.ValidationError('Create the copy as a new task.');
    const stored = await read(documentId);
    if (action === 'update')
      return stored && read((await tasks.updateTask(documentId, data)).documentId);
    if (stored) await tasks.deleteTask(documentId);
    return { documentId, entries: stored ? [stored] : [] };
  }

  strapi.documents.use(({ uid, action, params }, next) => {
    const isTaskWrite =
      uid === TASK_UID && ['create', 'update', 'delete', 'clone'].includes(action);
    return isTaskWrite ? (write(action, params as never) as ReturnType<typeof next>) : next();
  });
}
