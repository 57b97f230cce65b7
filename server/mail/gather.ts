import { type Readable, Transform } from 'node:stream';

const PIECE_BYTES = 65_536;

/** nodemailer writes even a short mail in four pieces, and each costs a system call and a packet. */
export function inLargePieces(message: Readable): Readable {
  const held: Buffer[] = [];
  let bytes = 0;
  function release(): Buffer {
    bytes = 0;
    return Buffer.concat(held.splice(0));
  }
  const pieces = new Transform({
    transform(chunk: Buffer, _encoding, done) {
      held.push(chunk);
      bytes += chunk.length;
      done(null, bytes < PIECE_BYTES ? undefined : release());
    },
    flush: (done) => done(null, release()),
  });
  return message.on('error', (error) => pieces.destroy(error)).pipe(pieces);
}
