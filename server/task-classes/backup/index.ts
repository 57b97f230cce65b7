import { join } from 'node:path';
import type { Core } from '@strapi/strapi';
import { z } from 'zod';
import { options, type TaskClass } from '../../index';
import type { ExportOrder } from './export-main';
import { runProgram } from '../command/run-program';
import { BackupFolder } from './folder';

const MAKE_BACKUPS = 'plugin::task-manager.make-backups';

const TIMEOUT_MS = 12 * 3_600_000;
/** How `strapi export` tells of the stage that it is at. */
const STAGE = /^\S+ (schemas|entities|assets|links|configuration): /;
const STAGES = 5;

const shape = options({
  keep: z.int().min(1).max(10_000).default(7).meta({
    title: 'Backups to keep',
    description: 'Older ones of this task are removed once a new one has succeeded',
  }),
  key: z.string().min(1).optional().meta({
    title: 'Encryption key',
    description: 'Keep a copy: the backup cannot be restored without it',
    secret: true,
  }),
  media: z.boolean().default(true).meta({ title: 'Include media files' }),
});

export function backup(
  strapi: Core.Strapi,
  configuredFolder: string,
): TaskClass<z.output<typeof shape>> {
  return {
    name: 'core::backup',
    description: 'Save the whole site with strapi export, and keep the newest backups',
    params: shape,
    timeoutMs: TIMEOUT_MS,
    suggests: { schedule: { cron: '30 2 * * *' } },
    permissions: () => [{ action: MAKE_BACKUPS }],
    check: () => BackupFolder.check(strapi, configuredFolder),

    async run({ params: { keep, key, media }, job, signal, log, progress }) {
      const folder = await BackupFolder.open(strapi, configuredFolder);
      await folder.dropDrafts(TIMEOUT_MS);
      await using draft = await folder.draft();
      const archive = join(draft.path, 'backup');
      const order: ExportOrder = {
        appDir: strapi.dirs.app.root,
        distDir: strapi.dirs.dist.root,
        scratchDir: draft.path,
        args: [
          `--file=${archive}`,
          key ? `--key=${key}` : '--no-encrypt',
          ...(media ? [] : ['--exclude=files']),
        ],
      };

      const stages = new Set<string>();
      progress(0, STAGES);
      await runProgram('strapi export', {
        program: process.execPath,
        args: [require.resolve('./export-main')],
        cwd: order.appDir,
        env: process.env,
        input: JSON.stringify(order),
        signal,
        onLine(line) {
          const stage = STAGE.exec(line)?.[1];
          if (stage) progress(stages.add(stage).size - 1, STAGES);
          // The table at the end repeats the stages, a line for each content type.
          if (!/^[┌│├└]/.test(line)) log('%s', line);
        },
      });

      const series = job.taskId ?? 'once';
      const saved = await folder.adopt(`${archive}.tar.gz${key ? '.enc' : ''}`, series);
      const removed = await folder.prune(series, keep, saved.file);
      progress(STAGES, STAGES);
      return { ...saved, removed };
    },
  };
}
