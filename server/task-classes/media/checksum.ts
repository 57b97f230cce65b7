import type { Core } from '@strapi/strapi';
import { z } from 'zod';
import { options, type TaskClass, taskManager } from '../../index';
import type { Entry, Selection } from '../entries/selection';
import { Walk, WALK_TIMEOUT_MS } from '../entries/walk';
import { assertMayUseUploads, jobForEachFile, MANAGE_MEDIA, mediaFor } from './library';
import { mediaHasher, type StoredMedia } from './stored-media';

const FILES_AT_ONCE = 4;
const PAGE_SIZE = 500;

const shape = options({
  acceptChanges: z.boolean().default(false).meta({
    title: 'Accept changes',
    description: 'Keeps the new checksum of each changed file, and does not report it',
  }),
});

type File = Entry & StoredMedia & { hash: string };
type Reading = { sha256: string } | { sha256?: undefined; error: unknown };

export function checksum(strapi: Core.Strapi): TaskClass<z.output<typeof shape>> {
  const tasks = taskManager(strapi);
  const stored = (files: File[]): Promise<Map<string, string>> =>
    tasks.getChecksums(files.flatMap(({ hash }) => hash || []));

  /** Starts to read a page, a few files at a time. */
  function readAhead(files: File[], signal: AbortSignal): Map<File, Promise<Reading>> {
    const lanes = Array.from({ length: FILES_AT_ONCE }, () => mediaHasher(strapi, signal));
    const readings: Promise<Reading>[] = [];
    for (const [at, file] of files.entries()) {
      const turn = Promise.resolve(readings[at - FILES_AT_ONCE]);
      const hashed = turn.then(() => lanes[at % FILES_AT_ONCE]!(file));
      readings.push(
        hashed.then(
          (sha256) => ({ sha256 }),
          (error) => ({ error }),
        ),
      );
    }
    return new Map(files.map((file, at) => [file, readings[at]!]));
  }

  /** Someone may have replaced or deleted the file through Strapi since its page was read. */
  async function isAsItWas(library: Selection, file: File, expected?: string): Promise<boolean> {
    return (await library.stillHas(file)) && (await stored([file])).get(file.hash) === expected;
  }

  return {
    name: 'core::checksum',
    description: 'Report the media files that are missing, or have changed outside Strapi',
    params: shape,
    timeoutMs: WALK_TIMEOUT_MS,
    suggests: { schedule: { cron: '0 3 * * sun' } },
    permissions: ({ acceptChanges }) => MANAGE_MEDIA.slice(0, acceptChanges ? 2 : 1),
    check: () => assertMayUseUploads(strapi, 'read'),
    onTrigger: jobForEachFile,

    async run(context) {
      const { params, signal, log } = context;
      const library = mediaFor(strapi, context, [
        'hash',
        'url',
        'provider',
        'provider_metadata',
        'ext',
      ]);
      const walk = await Walk.resume(context, () => ({ verified: 0, added: 0, accepted: 0 }));
      let [known, readings] = [new Map<string, string>(), new Map<File, Promise<Reading>>()];
      const added = new Map<string, string>();

      async function saveAdded(): Promise<void> {
        // This gives way to a checksum that an upload has stored meanwhile.
        await tasks.saveChecksums(added);
        added.clear();
      }

      async function sift(page: Entry[]): Promise<Entry[]> {
        await saveAdded();
        known = await stored(page as File[]);
        readings = readAhead(page as File[], signal);
        return page;
      }

      async function judge(file: File, reading: Reading): Promise<void> {
        if (!file.hash) return walk.noteFailure(library.label(file), 'Its record has no hash');
        const [expected, { sha256 }] = [known.get(file.hash), reading];
        if (sha256 && !expected) added.set(file.hash, sha256);
        if (sha256 && sha256 === (expected ?? sha256)) {
          walk.state[expected ? 'verified' : 'added']++;
        } else if (!(await isAsItWas(library, file, expected))) {
          log('%s was replaced or deleted meanwhile', file.name);
        } else if (sha256 && params.acceptChanges) {
          await tasks.saveChecksums(new Map([[file.hash, sha256]]), { replace: true });
          walk.state.accepted++;
          log('Accepted the change to %s (%s)', file.name, file.url);
        } else {
          const change = new Error(
            `${file.url} has changed: its SHA-256 was ${expected} and is ${sha256}`,
          );
          walk.noteFailure(library.label(file), 'error' in reading ? reading.error : change);
        }
      }

      try {
        for await (const file of walk.over(library, { pageSize: PAGE_SIZE, sift })) {
          const reading = await readings.get(file as File)!;
          signal.throwIfAborted();
          await judge(file as File, reading);
        }
      } finally {
        await saveAdded();
      }
      await walk.finish();
      return walk.state;
    },
  };
}
