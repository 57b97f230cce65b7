import { afterEach } from 'vitest';
import { useSiteCopy } from '../runners/use-site-copy.mts';
import { STRAPI_TASKS } from '../support/strapi-command.mts';

export const SITES = [
  { key: 'shop', name: 'The Shop' },
  { key: 'blog', name: 'The Blog' },
];

export const NOW = { at: new Date() };

/** The command as a crontab starts it: from another folder, and with a bare environment. */
export function useCommand(config = {}) {
  const { site, copy } = useSiteCopy({ sites: SITES, shutdownMs: 100, ...config });
  const start = (args: string[], env = {}) =>
    copy.start(process.execPath, [STRAPI_TASKS, '--config', copy.folder, ...args], { env });

  afterEach(async () => {
    const { tasks } = site;
    for (const task of (await tasks.listTasks()).results) await tasks.deleteTask(task.documentId);
    for (const job of (await tasks.listJobs({ state: 'waiting' })).results)
      await tasks.cancel(job.id);
  });
  return { site, copy, start, command: (...args: string[]) => start(args).ended };
}
