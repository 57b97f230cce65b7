import type { TestSite } from '../../test/support/site.mts';

export const ARTICLE = 'api::article.article';

const ROWS_AT_ONCE = 250;

/** Replaces all articles with this many drafts, made a year ago. Gives their `documentId`s. */
export async function seedArticles(
  { strapi }: TestSite,
  count: number,
  { live = false } = {},
): Promise<string[]> {
  const table = () => strapi.db.getConnection('articles');
  const then = new Date(Date.now() - 365 * 86_400_000);
  const documentIds = Array.from({ length: count }, (_, index) => `article-${index}`);
  await table().delete();
  for (let start = 0; start < count; start += ROWS_AT_ONCE) {
    const rows = documentIds.slice(start, start + ROWS_AT_ONCE).flatMap((id) => {
      const row = { document_id: id, title: id, locale: 'en', created_at: then, updated_at: then };
      return (live ? [null, then] : [null]).map((at) => ({ ...row, published_at: at }));
    });
    await table().insert(rows);
  }
  return documentIds;
}

export function countLive({ strapi }: TestSite): Promise<number> {
  return strapi.documents(ARTICLE).count({ status: 'published' });
}

type Request = (method: string, path: string, body: object) => Promise<unknown>;

/** Makes requests as a Super Admin, and throws for any that is refused. */
export async function asEditor({ strapi, url }: TestSite): Promise<Request> {
  const login = { email: 'editor@example.com', password: 'Bench-password-1' };
  const roles = [(await strapi.service('admin::role').getSuperAdmin()).id];
  await strapi.service('admin::user').create({ ...login, firstname: 'B', isActive: true, roles });
  const headers = new Headers({ 'content-type': 'application/json' });
  const request: Request = async (method, path, body) => {
    const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${path} gave ${await response.text()}`);
    return response.json();
  };
  const { data } = (await request('POST', '/admin/login', login)) as { data: { token: string } };
  headers.set('authorization', `Bearer ${data.token}`);
  return request;
}
