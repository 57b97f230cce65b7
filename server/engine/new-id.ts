import { randomFillSync, randomInt } from 'node:crypto';
import { v7 as uuid } from 'uuid';

const ID_BYTES = 16;
/** Of the 32 bits that order a millisecond's ids. */
const STEPS_PER_MICROSECOND = 2 ** 21;

// Left to itself, `uuid` asks the system for each id's random bytes: a third of an enqueue's time.
const random = new Uint8Array(256 * ID_BYTES);
let used = random.length;
let [msecs, seq] = [0, 0];

/**
 * Ids break ties in first in, first out. They rise within a process, and follow the clock to the
 * microsecond, since two instances can enqueue one after the other within a millisecond.
 */
export function newId(): string {
  if (used === random.length) {
    randomFillSync(random);
    used = 0;
  }
  const micros = Number(Temporal.Now.instant().epochNanoseconds / 1000n);
  const [now, fraction] = [Math.floor(micros / 1000), (micros % 1000) * STEPS_PER_MICROSECOND];
  if (now > msecs) [msecs, seq] = [now, 0];
  seq = Math.max(seq + 1, now === msecs ? fraction + randomInt(STEPS_PER_MICROSECOND) : 0);
  return uuid({ msecs, seq, random: random.subarray(used, (used += ID_BYTES)) });
}
