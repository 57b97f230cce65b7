import { z } from 'zod';
import { options } from '../engine/fields';
import { parseInput } from '../engine/input-error';
import * as checksums from '../store/checksums';
import type { Runtime } from './runtime';

const MAX_FILES = 1000;
const TOO_MANY = `Give ${MAX_FILES} files at most`;

const fileHash = z.string().regex(/^[^\0]{1,255}$/, 'Expected the hash field of a media file');
const sha256 = z.hash('sha256', { error: 'Expected a SHA-256 in hex' }).toLowerCase();
const fileHashes = z.array(fileHash).max(MAX_FILES, TOO_MANY);
const byFile = z.map(fileHash, sha256).max(MAX_FILES, TOO_MANY);
const saveOptions = options({ replace: z.boolean().default(false) });

/** The SHA-256 of media files, by their `hash` field, which is a random name. */
export interface ChecksumCalls {
  /** Leaves out the files that have none. */
  getChecksums(fileHashes: string[]): Promise<Map<string, string>>;
  /** Without `replace`, a checksum that is stored already stays. */
  saveChecksums(
    checksums: Map<string, string>,
    options?: z.input<typeof saveOptions>,
  ): Promise<void>;
}

export function checksumCalls(runtime: Runtime): ChecksumCalls {
  return {
    async getChecksums(given) {
      const hashes = parseInput(fileHashes, given, ['fileHashes']);
      return runtime.engine.around.database.run((sql) => checksums.find(sql, hashes));
    },
    async saveChecksums(given, givenOptions = {}) {
      const chosen = parseInput(byFile, given, ['checksums']);
      const { replace } = parseInput(saveOptions, givenOptions);
      await runtime.engine.around.database.run((sql) =>
        checksums.save(sql, chosen, replace ? 'replace' : 'keep'),
      );
    },
  };
}
