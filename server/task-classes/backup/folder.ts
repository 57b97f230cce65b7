import { existsSync } from 'node:fs';
import {
  access,
  constants,
  mkdir,
  mkdtempDisposable,
  open,
  readdir,
  realpath,
  rename,
  rm,
  stat,
  writeFile,
} from 'node:fs/promises';
import { dirname, join, relative, resolve, sep } from 'node:path';
import type { Core } from '@strapi/strapi';
import { PermanentError } from '../../index';

const DRAFT = '.unfinished-';
const ARCHIVE = /^backup-[\dT-]+Z-(\w+)\.tar\.gz(\.enc)?$/;

/** Where backups lie. Each task has a series of its own there, and removes no other's. */
export class BackupFolder {
  private constructor(readonly path: string) {}

  /** Gives the folder's path, if it is fit for backups or can be made so. Changes nothing. */
  static async check({ dirs }: Core.Strapi, configured: string): Promise<string> {
    const path = resolve(dirs.app.root, configured);
    let nearest = path;
    while (!existsSync(nearest)) nearest = dirname(nearest);
    const served = await Promise.all(
      [dirs.static.public, join(dirs.static.public, 'uploads')].map((folder) =>
        realpath(folder).catch(() => folder),
      ),
    );
    const real = join(await realpath(nearest), relative(nearest, path), sep);
    if (served.some((folder) => real.startsWith(folder + sep))) {
      throw new PermanentError(`backups.folder: anyone could download what lies in ${path}.`);
    }
    await access(nearest + sep, constants.W_OK);
    return path;
  }

  /** Makes the folder if need be. */
  static async open(strapi: Core.Strapi, configured: string): Promise<BackupFolder> {
    const path = await BackupFolder.check(strapi, configured);
    const isNew = await mkdir(path, { recursive: true, mode: 0o700 });
    if (isNew) await writeFile(join(path, '.gitignore'), '*\n');
    return new BackupFolder(path);
  }

  /** A private place for an archive that is not yet whole. */
  draft(): ReturnType<typeof mkdtempDisposable> {
    return mkdtempDisposable(join(this.path, DRAFT));
  }

  /** Moves the archive out of a draft, once it is safe on the disk. */
  async adopt(archive: string, series: string): Promise<{ file: string; bytes: number }> {
    await using handle = await open(archive, 'r+');
    await handle.chmod(0o600);
    await handle.sync();
    const time = new Date().toISOString().replaceAll(/[:.]/g, '-');
    const file = join(
      this.path,
      `backup-${time}-${series}${archive.slice(archive.lastIndexOf('.tar'))}`,
    );
    await rename(archive, file);
    return { file, bytes: (await handle.stat()).size };
  }

  /** Removes all but the newest of a series, and names what it removed. */
  async prune(series: string, keep: number, newest: string): Promise<string[]> {
    const older = (await readdir(this.path)).filter(
      (name) => ARCHIVE.exec(name)?.[1] === series && join(this.path, name) !== newest,
    );
    const doomed = older
      .sort()
      .reverse()
      .slice(keep - 1);
    for (const name of doomed) await rm(join(this.path, name), { force: true });
    return doomed;
  }

  /** Removes what crashed runs have left. */
  async dropDrafts(olderThanMs: number): Promise<void> {
    for (const name of await readdir(this.path)) {
      const path = join(this.path, name);
      const found = name.startsWith(DRAFT) && (await stat(path, { throwIfNoEntry: false }));
      if (found && Date.now() - found.mtimeMs > olderThanMs)
        await rm(path, { recursive: true, force: true });
    }
  }
}
