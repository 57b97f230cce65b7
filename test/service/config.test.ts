import { expect, onTestFinished, test } from 'vitest';
import { createDatabase } from '../support/databases.mts';
import { bootSite } from '../support/site.mts';

const database = await createDatabase();

test.each([
  [{ intervalMS: 500 }, 'Unknown option "intervalMS": did you mean "intervalMs"?'],
  [{ runner: 'cron' }, 'runner: Invalid option'],
  [{ leaseMs: '30s' }, 'leaseMs: Invalid input'],
  [{ timeZone: 'Berlin' }, 'timeZone: '],
  [{ queues: { mail: { concurrency: 0 } } }, 'queues.mail.concurrency: '],
  [{ queues: { mail: { rate: { max: 5 } } } }, 'queues.mail.rate.perMs: '],
  [{ retention: { days: 1 } }, 'retention: Unknown option "days"'],
  [{ sites: [{ key: 'shop' }] }, 'sites.0.name: '],
  [{ sites: { contentType: 'api::shop.shop' } }, 'sites.contentType: There is no content type'],
  [
    { sites: { contentType: 'api::site.site', key: 'slug' } },
    'sites.name: api::site.site has no field "name"',
  ],
])('%j stops the boot, and names the key', async (config, message) => {
  await expect(bootSite({ config, database })).rejects.toThrow(message);
});

test('sites come from the project’s own collection, each once', async () => {
  const sites = { contentType: 'api::site.site', key: 'slug', name: 'title' };
  const { strapi, tasks, close } = await bootSite({
    config: { sites, timeZone: 'Asia/Tokyo' },
    database,
  });
  onTestFinished(close);
  await strapi
    .documents('api::site.site')
    .create({ data: { slug: 'shop', title: 'Shop' }, status: 'published' });
  await strapi.documents('api::site.site').create({ data: { slug: 'blog', title: 'Blog' } });

  expect(await tasks.listSites()).toEqual([
    { key: 'blog', name: 'Blog' },
    { key: 'shop', name: 'Shop' },
  ]);
  tasks.define({ name: 'app::x', run() {} });
  expect((await tasks.schedule({ taskClass: 'app::x' })).timeZone).toBe('Asia/Tokyo');
});
