import type { Core } from '@strapi/strapi';
import { runtimeOf } from '../service/runtime';
import { backup, MAKE_BACKUPS } from '../task-classes/backup';
import { command, RUN_COMMANDS } from '../task-classes/command';
import { checksum } from '../task-classes/media/checksum';
import { previews } from '../task-classes/media/previews';
import { indexingDocs } from '../task-classes/search';
import { exportEntries } from '../task-classes/transfer/export';
import { importEntries } from '../task-classes/transfer/import';
import { taskManager } from '../task-manager';
import { FileSweeper } from './file-sweeper';
import { checksumUploads } from './upload-checksums';

/** Strapi has no permission that these two amount to. */
const OWN_PERMISSIONS = { [MAKE_BACKUPS]: 'Make backups', [RUN_COMMANDS]: 'Run programs' };

export function registerMaintenance(strapi: Core.Strapi): void {
  const [runtime, tasks] = [runtimeOf(strapi), taskManager(strapi)];
  const { backups, commands, timeZone } = runtime.settings;
  tasks.define(checksum(strapi));
  tasks.define(previews(strapi));
  tasks.define(indexingDocs(strapi));
  tasks.define(backup(strapi, backups.folder));
  tasks.define(exportEntries(strapi));
  tasks.define(importEntries(strapi, timeZone));
  tasks.define(command(strapi, commands));

  checksumUploads(strapi, runtime);
  const sweeper = new FileSweeper(runtime);
  tasks.beforeCheck(() => sweeper.step());
  strapi.hook('strapi::content-types.afterSync').register(() =>
    strapi.service('admin::permission').actionProvider.registerMany(
      Object.entries(OWN_PERMISSIONS).map(([action, displayName]) => ({
        section: 'plugins',
        pluginName: 'task-manager',
        subCategory: 'Maintenance',
        uid: action.split('.').at(-1),
        displayName,
      })),
    ),
  );
}
