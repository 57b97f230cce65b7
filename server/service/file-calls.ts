import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { z } from 'zod';
import { options, siteKey } from '../engine/fields';
import { InputError, parseInput } from '../engine/input-error';
import type { Work } from '../store/database';
import * as files from '../store/files';
import type { StoredFile } from '../store/files';
import type { Session } from '../store/session';
import type { Runtime } from './runtime';

export const MAX_UPLOAD_BYTES = 500_000_000;
export const TOO_LARGE = `The file is larger than ${MAX_UPLOAD_BYTES / 1e6} MB: split it`;

const fileInfo = options({
  name: z.string().regex(/^[^\p{Cc}\p{Cs}]{1,255}$/u, 'Use 1 to 255 characters, on one line'),
  jobId: z.uuid().nullable().default(null),
  contentType: z.string().max(100).nullable().default(null),
  site: siteKey.nullable().default(null),
});

const fileChanges = options({ jobId: z.uuid().optional(), isOffered: z.boolean().optional() });

type Bytes = string | Uint8Array;

/** Private files for jobs to read and write, on whichever machine they run. */
export interface FileCalls {
  /** It expires with its job, or after a day without one. `content` may be a stream. */
  createFile(
    info: z.input<typeof fileInfo>,
    content?: Bytes | AsyncIterable<Bytes>,
  ): Promise<StoredFile>;
  /** Joins the surrounding Strapi transaction, so it can commit with a checkpoint. */
  appendFile(id: string, content: Bytes): Promise<void>;
  updateFile(id: string, changes: z.input<typeof fileChanges>): Promise<void>;
  /** Null if the file is unknown or has expired. */
  getFile(id: string): Promise<StoredFile | null>;
  readFile(id: string): Promise<Readable>;
  listFiles(jobId: string): Promise<StoredFile[]>;
}

const isId = (id: unknown): boolean => z.uuid().safeParse(id).success;

async function findOrThrow(sql: Session, id: string): Promise<StoredFile> {
  const file = isId(id) && (await files.find(sql, id));
  if (!file) throw InputError.at(['id'], 'There is no such file, or it has expired');
  return file;
}

export function fileCalls(runtime: Runtime): FileCalls {
  const run = <Result>(work: Work<Result>): Promise<Result> =>
    runtime.engine.around.database.run(work);

  const appendFile = (id: string, content: Bytes): Promise<void> =>
    runtime.engine.around.database.transaction(async (sql) =>
      files.append(sql, await findOrThrow(sql, id), Buffer.from(content)),
    );

  async function fill(id: string, content: Iterable<Bytes> | AsyncIterable<Bytes>): Promise<void> {
    let [gathered, stored, size]: [Buffer[], number, number] = [[], 0, 0];
    for await (const chunk of content) {
      const bytes = Buffer.from(chunk);
      gathered.push(bytes);
      size += bytes.length;
      if (size > MAX_UPLOAD_BYTES) throw InputError.at(['content'], TOO_LARGE);
      if (size - stored < files.PART_BYTES / 2) continue;
      await appendFile(id, Buffer.concat(gathered));
      [gathered, stored] = [[], size];
    }
    if (size > stored) await appendFile(id, Buffer.concat(gathered));
  }

  async function* partsOf({ id, size }: StoredFile): AsyncGenerator<Buffer> {
    for (let start = 0; start < size;) {
      const part = await run((sql) => files.partAt(sql, id, start));
      if (!part) throw new Error('The file expired while it was being read.');
      start += part.length;
      yield part;
    }
  }

  return {
    async createFile(info, content = '') {
      // The id is random throughout, since knowing it is enough to name the file in a parameter.
      const file = { ...parseInput(fileInfo, info), id: randomUUID(), size: 0, isOffered: false };
      await run((sql) => files.add(sql, file, runtime.engine.around.clock.now()));
      const isWhole = typeof content === 'string' || content instanceof Uint8Array;
      await fill(file.id, isWhole ? [content] : content);
      return run((sql) => findOrThrow(sql, file.id));
    },
    appendFile,
    async updateFile(id, given) {
      const changes = parseInput(fileChanges, given);
      await run(async (sql) =>
        files.update(sql, id, { ...(await findOrThrow(sql, id)), ...changes }),
      );
    },
    getFile: async (id) => (isId(id) && (await run((sql) => files.find(sql, id)))) || null,
    async readFile(id) {
      const file = await run((sql) => findOrThrow(sql, id));
      return Readable.from(partsOf(file), { objectMode: false });
    },
    listFiles: async (jobId) => (isId(jobId) ? run((sql) => files.ofJob(sql, jobId)) : []),
  };
}
