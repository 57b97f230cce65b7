import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { TestSite } from '../../../test/support/site.mts';
import { insertRows } from './content.mts';

/** A media library in the trial's own folder. */
export class Library {
  readonly folder: string;
  readonly #site: TestSite;

  constructor(site: TestSite, publicFolder: string) {
    this.#site = site;
    this.folder = join(publicFolder, 'uploads');
    mkdirSync(this.folder, { recursive: true });
    site.strapi.dirs.static.public = publicFolder;
    const upload = site.strapi.plugin('upload');
    const local = createRequire(import.meta.url)('@strapi/provider-upload-local');
    upload.provider = local.init();
  }

  add(from: number, to: number, bytes: Buffer): Promise<void> {
    return insertRows(this.#site, 'files', from, to, (n) => {
      writeFileSync(join(this.folder, `file${n}.jpg`), bytes);
      const [hash, now] = [`file${n}`, new Date()];
      const stored = {
        hash,
        ext: '.jpg',
        mime: 'image/jpeg',
        provider: 'local',
        url: `/uploads/${hash}.jpg`,
      };
      return {
        ...stored,
        document_id: hash,
        name: `${hash}.jpg`,
        updated_at: now,
        published_at: now,
      };
    });
  }
}
