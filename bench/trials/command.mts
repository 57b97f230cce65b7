import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { SITE_FOLDER } from '../../test/support/site.mts';
import { STRAPI_TASKS } from '../../test/support/strapi-command.mts';
import { bootOurs } from '../contestants/task-manager.mts';
import type { Figures, Trial } from './trial.mts';

/** The site's configuration reaches the command through the environment that the boot has set. */
async function timeCommand(mode: string): Promise<number> {
  const startedAt = performance.now();
  await promisify(execFile)(process.execPath, [STRAPI_TASKS, mode, '--config', SITE_FOLDER]);
  return performance.now() - startedAt;
}

/** Each task publishes an article, so that it needs no class that the command lacks. */
export async function measure({ database, count }: Trial): Promise<Figures> {
  const { strapi, tasks } = await bootOurs(database);
  // The first call fills Node's compile cache, as a crontab's first does.
  await timeCommand('list');
  const idleRunMs = await timeCommand('run');

  const contentType = 'api::article.article';
  for (let n = 0; n < count; n++) {
    const { documentId } = await strapi.documents(contentType).create({ data: { title: `${n}` } });
    await tasks.schedule({
      taskClass: 'core::publish',
      params: { contentType, documentId },
      schedule: { at: new Date() },
    });
  }
  const listMs = await timeCommand('list');
  const busyRunMs = await timeCommand('run');
  const { succeeded } = await tasks.counts({ taskClass: 'core::publish' });
  if (succeeded !== count) throw new Error(`${succeeded} of ${count} tasks ran`);
  return { listMs, idleRunMs, busyRunMs };
}
