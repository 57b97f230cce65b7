import { randomInt } from 'node:crypto';
import type { TestSite } from '../../../test/support/site.mts';

export const ARTICLE = 'api::article.article';

const VOCABULARY = 50_000;
const ROWS_PER_INSERT = 400;

/** The word of that rank. None is the start of another. */
export const word = (rank: number): string =>
  `${rank.toString(26).replaceAll(/\d/g, (digit) => 'qrstuvwxyz'[+digit]!)}ing`;

/** Words as often as in real text, by Zipf's law: the first is in nearly every article. */
export const prose = (words: number): string =>
  Array.from({ length: words }, () => word(Math.floor(VOCABULARY ** (randomInt(1e6) / 1e6)))).join(
    ' ',
  );

export async function insertRows(
  { strapi }: TestSite,
  table: string,
  from: number,
  to: number,
  row: (n: number) => object,
): Promise<void> {
  for (let start = from; start < to; start += ROWS_PER_INSERT) {
    const length = Math.min(ROWS_PER_INSERT, to - start);
    await strapi.db.getConnection(table).insert(Array.from({ length }, (_, at) => row(start + at)));
  }
}

/** Articles of 66 words, as drafts or as published versions. */
export function addArticles(
  site: TestSite,
  from: number,
  to: number,
  isLive: boolean,
): Promise<void> {
  const now = new Date();
  return insertRows(site, 'articles', from, to, (n) => ({
    document_id: `article${n}`,
    locale: 'en',
    title: prose(6),
    body: prose(60),
    views: n,
    created_at: now,
    updated_at: now,
    published_at: isLive ? now : null,
  }));
}
