import { beforeAll, beforeEach, onTestFinished } from 'vitest';
import { useSite } from '../support/use-site.mts';

export const ARTICLE = 'api::article.article';
export const SITES = { contentType: 'api::site.site', key: 'slug', name: 'title' };

export const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000);

/** A site with German, two sites of its own, and no articles at the start of each test. */
export function useContent(config = {}) {
  const site = useSite({ config: { sites: SITES, ...config } });
  const articles = () => site.strapi.documents(ARTICLE);
  const siteIds = {};

  beforeAll(async () => {
    await site.strapi.plugin('i18n').service('locales').create({ code: 'de', name: 'German' });
    for (const slug of ['shop', 'blog']) {
      const sites = site.strapi.documents(SITES.contentType);
      siteIds[slug] = (await sites.create({ data: { slug }, status: 'published' })).documentId;
    }
  });
  beforeEach(() => site.strapi.db.query(ARTICLE).deleteMany());

  return {
    site,
    articles,
    /** Gives the `documentId`. With `age`, it was created that many days ago. */
    async article(title, { status = 'draft', locale = 'en', age = 0, of = '', ...data } = {}) {
      const { documentId } = await articles().create({
        data: { title, site: siteIds[of], createdAt: daysAgo(age), ...data },
        status,
        locale,
      });
      return documentId;
    },
    async titles(status = 'draft', filters = {}) {
      const entries = await articles().findMany({ status, filters, locale: '*' });
      return entries.map(({ title }) => title).sort();
    },
    async run(taskClass, params, { state = 'succeeded', ...options } = {}) {
      return site.reaches((await site.tasks.enqueue(taskClass, params, options)).id, state);
    },
    /** A task that lasts until the end of the test. */
    async task(definition) {
      const key = crypto.randomUUID();
      const { documentId } = await site.tasks.schedule({ key, ...definition });
      onTestFinished(() => site.tasks.unschedule(key));
      const jobs = async (state?) =>
        (await site.tasks.listJobs({ taskId: documentId, state, pageSize: 100 })).results.sort(
          (a, b) => a.id.localeCompare(b.id),
        );
      return { documentId, jobs };
    },
  };
}
