import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Core } from '@strapi/strapi';
import { taskManager } from '../../index';

export const EMAIL = 'core::email';

export interface Mail {
  attachments?: { file?: unknown }[];
}

/** Each job may hold a megabyte. */
const PAGE_SIZE = 100;

/** The `id` or `documentId` of each media file that a mail attaches. */
export const attachmentsOf = (mail: Mail | null): string[] =>
  (mail?.attachments ?? []).map(({ file }) => String(file));

/** The parameters of the mails that are waiting or being sent. One may come twice. */
export async function* unsentMails(strapi: Core.Strapi): AsyncGenerator<Mail> {
  const tasks = taskManager(strapi);
  for (const state of ['waiting', 'running'] as const) {
    const query = { taskClass: EMAIL, state, pageSize: PAGE_SIZE };
    const { total } = await tasks.listJobs({ ...query, pageSize: 1 });
    // Last page first: as mails go out the others move up, and so none slips past.
    for (let page = Math.ceil(total / PAGE_SIZE); page > 0; page--) {
      for (const { params } of (await tasks.listJobs({ ...query, page })).results) yield params;
      await nextTurn();
    }
  }
}
