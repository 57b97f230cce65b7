import type { Readable } from 'node:stream';
import type { Core } from '@strapi/strapi';
import { MEDIA } from '../models';
import type { Runtime } from '../service/runtime';
import * as checksums from '../store/checksums';
import { sha256Of } from '../task-classes/media/stored-media';

interface Upload {
  hash: string;
  /** A thumbnail or a responsive format has none. */
  folderPath?: string;
  getStream(): Readable;
}

type Store = (file: Upload, ...more: unknown[]) => Promise<void>;

/**
 * Keeps the checksum of what Strapi hands to its provider. Only there are the final bytes at hand:
 * by the time of a lifecycle they are gone, and a replacement looks like any other update.
 */
export function checksumUploads(strapi: Core.Strapi, runtime: Runtime): void {
  const provider = strapi.plugin('upload').service('provider') as Record<string, Store>;

  for (const action of ['upload', 'replace']) {
    const store = provider[action]!.bind(provider);
    provider[action] = async (file, ...more) => {
      if (!runtime.isConnected || file.folderPath === undefined) return store(file, ...more);
      const { database } = runtime.engine.around;
      const sha256 = await sha256Of(file.getStream());
      // While the bytes change there is no checksum, and so nothing for a check to report.
      if (action === 'replace') await database.run((sql) => checksums.forget(sql, file.hash));
      await store(file, ...more);
      await database.run((sql) => checksums.save(sql, new Map([[file.hash, sha256]]), 'replace'));
    };
  }

  strapi.db.lifecycles.subscribe({
    models: [MEDIA],
    async afterDelete({ result }) {
      if (!runtime.isConnected || !result?.hash) return;
      await runtime.engine.around.database.run((sql) => checksums.forget(sql, result.hash));
    },
  });
}
