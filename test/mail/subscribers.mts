import type { Core } from '@strapi/strapi';

export const SUBSCRIBER = 'api::subscriber.subscriber';

export const addressOf = (n: number): string => `reader-${n}@example.com`;

/** Replaces all subscribers with published ones, which come in the given order. */
export async function setSubscribers(strapi: Core.Strapi, given: number | object[]): Promise<void> {
  const list =
    typeof given === 'number'
      ? Array.from({ length: given }, (_, n) => ({ email: addressOf(n), name: `Reader ${n}` }))
      : given;
  const rows = list.map((fields, n) => ({
    document_id: `s${String(n).padStart(23, '0')}`,
    published_at: new Date(),
    ...fields,
  }));
  await strapi.db.getConnection('subscribers').delete();
  await strapi.db.connection.batchInsert('subscribers', rows, 400);
}
