import type { Core } from '@strapi/strapi';
import { runtimeOf } from '../service/runtime';
import { FileSweeper } from './file-sweeper';
import { checksumUploads } from './upload-checksums';

export function registerMaintenance(strapi: Core.Strapi): void {
  const runtime = runtimeOf(strapi);
  checksumUploads(strapi, runtime);
  const sweeper = new FileSweeper(runtime);
  runtime.checkListeners.add(() => sweeper.step());
}
