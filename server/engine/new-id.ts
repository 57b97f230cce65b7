import { randomFillSync, randomInt } from 'node:crypto';
import { v7 as uuid } from 'uuid';

const ID_BYTES = 16;

// Left to itself, `uuid` asks the system for each id's random bytes: a third of an enqueue's time.
const random = new Uint8Array(256 * ID_BYTES);
let used = random.length;
let [msecs, seq] = [0, 0];

/** Ids rise within a process, so they break ties in first in, first out. */
export function newId(): string {
  if (used === random.length) {
    randomFillSync(random);
    used = 0;
  }
  const now = Date.now();
  if (now > msecs) [msecs, seq] = [now, randomInt(2 ** 31)];
  return uuid({ msecs, seq: seq++, random: random.subarray(used, (used += ID_BYTES)) });
}
