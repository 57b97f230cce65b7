import type { Figures, Trial } from '../trial.mts';
import { ARTICLE, prose } from './content.mts';
import { atTwoSizes, bootWorker, type Run, timeJob } from './two-sizes.mts';

const articles = (length: number) =>
  Array.from({ length }, (_, views) => ({ title: prose(6), body: prose(60), views }));

/** The plain loop has its rows at hand, and reads no file. It takes a turn on each side of the large import. */
export async function measure(trial: Trial): Promise<Figures> {
  const site = await bootWorker(trial);

  async function loop(size: number): Promise<number> {
    const [rows, startedAt] = [articles(size), performance.now()];
    for (const data of rows) await site.strapi.documents(ARTICLE).create({ data });
    return (performance.now() - startedAt) / 1000;
  }

  async function importRows(size: number): Promise<Run> {
    const lines = articles(size).map((row) => Object.values(row).join());
    const file = await site.tasks.createFile(
      { name: 'rows.csv' },
      ['title,body,views', ...lines].join('\n'),
    );
    return timeJob(
      site,
      'core::import',
      { file: file.id, contentType: ARTICLE },
      { created: size },
    );
  }

  const share = Math.ceil(trial.count / 10);
  await loop(share);
  let loopSeconds = 0;
  const figures = await atTwoSizes(trial.count, async (size) => {
    const run = await importRows(size);
    loopSeconds += await loop(share);
    return run;
  });
  return { ...figures, plainSeconds: (loopSeconds / (2 * share)) * trial.count };
}
