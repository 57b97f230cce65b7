import type { Core } from '@strapi/strapi';
import { taskManager } from 'strapi-plugin-task-manager';

/** Fills a new database with an administrator, two sites, a few articles and their tasks. */
export async function seedOnce(strapi: Core.Strapi): Promise<void> {
  if (await strapi.service('admin::user').exists()) return;

  const superAdmin = await strapi.service('admin::role').getSuperAdmin();
  await strapi.service('admin::user').create({
    firstname: 'Demo',
    lastname: 'Admin',
    email: process.env.DEMO_EMAIL,
    password: process.env.DEMO_PASSWORD,
    isActive: true,
    registrationToken: null,
    roles: [superAdmin.id],
  });
  await seedTasks(strapi, await seedContent(strapi));
}

/** Resolves to the documentId of a draft that is ready to be published. */
async function seedContent(strapi: Core.Strapi): Promise<string> {
  await strapi.plugin('i18n').service('locales').create({ code: 'de', name: 'German (de)' });
  const sites = strapi.documents('api::site.site');
  const blog = await sites.create({ data: { key: 'blog', name: 'Blog' } });
  const shop = await sites.create({ data: { key: 'shop', name: 'Shop' } });

  const articles = strapi.documents('api::article.article');
  for (const [site, english, german] of [
    [blog, 'A walk along the coast', 'Ein Spaziergang an der Küste'],
    [shop, 'New boots are in', 'Neue Stiefel sind da'],
  ] as const) {
    const { documentId } = await articles.create({
      status: 'published',
      data: { title: english, body: 'Read all about it on our site.', site: site.documentId },
    });
    const translation: Record<string, string> = {
      title: german,
      body: 'Alles darüber auf unserer Seite.',
      site: site.documentId,
    };
    await articles.update({ documentId, locale: 'de', status: 'published', data: translation });
  }

  await articles.create({
    data: { title: 'Notes on tides', body: 'To do.', site: blog.documentId },
  });
  const sale = await articles.create({
    data: {
      title: 'The sale starts',
      body: 'Everything must go by Sunday.',
      site: shop.documentId,
    },
  });
  return sale.documentId;
}

async function seedTasks(strapi: Core.Strapi, draftId: string): Promise<void> {
  const tasks = taskManager(strapi);
  await tasks.createTask({
    name: 'Blog digest',
    taskClass: 'app::digest',
    site: 'blog',
    schedule: { every: 10, unit: 'second' },
  });
  await tasks.createTask({
    name: 'Weekly shop digest',
    taskClass: 'app::digest',
    params: { limit: 5, locale: 'de' },
    site: 'shop',
    schedule: { cron: '0 7 * * mon' },
    timeZone: 'Europe/Berlin',
  });
  // It fails until "Notes on tides" is written, so that there is a failure to look at.
  await tasks.createTask({
    name: 'Check blog drafts',
    taskClass: 'app::check-length',
    site: 'blog',
    schedule: { cron: '* * * * *' },
  });
  await tasks.createTask({
    name: 'Start the sale',
    taskClass: 'core::publish',
    params: { contentType: 'api::article.article', documentId: draftId },
    site: 'shop',
    schedule: { at: new Date(Date.now() + 24 * 60 * 60 * 1000).toISOString() },
  });
}
