import type { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { PermanentError } from '../../../../index';
import { csvTable } from './csv';
import { jsonLinesTable } from './json-lines';
import type { ColumnNames, Table } from './table';

/** Parsed between two turns of the event loop. */
const SLICE_BYTES = 65_536;

async function* textOf(bytes: Readable, encoding: string): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  const refusal = (): Error =>
    new PermanentError(
      `The file is not text in ${encoding}. Save it as "CSV UTF-8", or choose its encoding: Excel writes windows-1252 for "CSV" in the West, and utf-16le for "Unicode Text". A workbook (.xlsx, .ods) cannot be imported.`,
    );
  function decode(slice?: Buffer): string {
    try {
      return decoder.decode(slice, { stream: slice !== undefined });
    } catch {
      throw refusal();
    }
  }

  let isFirst = true;
  for await (const part of bytes as AsyncIterable<Buffer>) {
    for (let at = 0; at < part.length; at += SLICE_BYTES, isFirst = false) {
      const text = decode(part.subarray(at, at + SLICE_BYTES));
      if (isFirst && text.slice(0, 8).includes('\0')) throw refusal();
      yield text;
      await nextTurn();
    }
  }
  yield decode();
}

/** Tells the format by what the file holds, whatever it is called. */
export async function openTable(
  open: () => Promise<Readable>,
  encoding: string,
  names: ColumnNames,
): Promise<Table> {
  async function* read(): AsyncGenerator<string> {
    yield* textOf(await open(), encoding);
  }

  let head = '';
  for await (const text of read()) if ((head += text).length >= SLICE_BYTES) break;
  if (!head.trim()) throw new PermanentError('The file is empty.');
  if (/^\s*(\[\s*[{\]]|\{\s*\n)/.test(head)) {
    throw new PermanentError(
      'The file is one JSON value. Import takes JSON Lines: one object on each line.',
    );
  }
  return /^\s*\{/.test(head) ? jsonLinesTable(read, names) : csvTable(read, head, names);
}
