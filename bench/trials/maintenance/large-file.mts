import { Readable } from 'node:stream';
import type { Figures, Trial } from '../trial.mts';
import { ARTICLE, prose } from './content.mts';
import { atTwoSizes, bootWorker, timeJob } from './two-sizes.mts';

const ROW_BYTES = 2000;

function* lines(count: number): Generator<string> {
  yield 'title,views,body\n';
  for (let views = 0; views < count; views++) {
    yield `${`${prose(6)},${views},${prose(400)}`.padEnd(ROW_BYTES, 'x').slice(0, ROW_BYTES - 1)}\n`;
  }
}

/** The file is streamed in, so that the peak of memory is the import's own. */
export async function measure(trial: Trial): Promise<Figures> {
  const site = await bootWorker(trial);
  return atTwoSizes(trial.count, async (size) => {
    const file = await site.tasks.createFile({ name: 'rows.csv' }, Readable.from(lines(size)));
    const params = { file: file.id, contentType: ARTICLE };
    return timeJob(site, 'core::import', params, { created: size });
  });
}
