import type { Core } from '@strapi/strapi';

export const SUBSCRIBER = 'api::subscriber.subscriber';

const ROWS_AT_ONCE = 400;

export const addressOf = (n: number): string => `reader-${n}@example.com`;

/** Replaces all subscribers with published ones, which come in the given order. */
export async function setSubscribers(strapi: Core.Strapi, given: number | object[]): Promise<void> {
  const total = typeof given === 'number' ? given : given.length;
  const rowOf = (n: number): object => ({
    document_id: `s${String(n).padStart(23, '0')}`,
    published_at: new Date(),
    ...(typeof given === 'number' ? { email: addressOf(n), name: `Reader ${n}` } : given[n]),
  });
  const table = () => strapi.db.getConnection('subscribers');
  await table().delete();
  for (let first = 0; first < total; first += ROWS_AT_ONCE) {
    const length = Math.min(ROWS_AT_ONCE, total - first);
    await table().insert(Array.from({ length }, (_, at) => rowOf(first + at)));
  }
}
