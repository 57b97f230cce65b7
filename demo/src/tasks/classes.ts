import { createHmac } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Core } from '@strapi/strapi';
import { taskManager, z } from 'strapi-plugin-task-manager';

const readArticles = [
  { action: 'plugin::content-manager.explorer.read', subject: 'api::article.article' },
];

export function defineTaskClasses(strapi: Core.Strapi): void {
  const tasks = taskManager(strapi);
  const articles = () => strapi.documents('api::article.article');
  const ofSite = (site: string | null) => (site ? { site: { key: site } } : {});

  tasks.define({
    name: 'app::digest',
    description: 'List the newest published articles',
    params: z.object({
      limit: z.number().int().min(1).default(10).describe('How many articles to list'),
      locale: z.enum(['en', 'de']).default('en'),
      signingKey: z
        .string()
        .optional()
        .meta({ secret: true, description: 'If given, the list is signed with it' }),
    }),
    permissions: () => readArticles,
    async run({ params, site, log, progress }) {
      const newest = await articles().findMany({
        status: 'published',
        locale: params.locale,
        filters: ofSite(site),
        sort: 'publishedAt:desc',
        limit: params.limit,
      });
      for (const [index, article] of newest.entries()) {
        log(`Listed "${article.title}"`);
        progress(index + 1, newest.length);
      }
      const titles = newest.map(({ title }) => title);
      const signature =
        params.signingKey &&
        createHmac('sha256', params.signingKey).update(JSON.stringify(titles)).digest('hex');
      return { titles, signature };
    },
  });

  tasks.define({
    name: 'app::announce',
    description: 'Announce the article that triggered the task',
    params: z.object({}),
    permissions: () => readArticles,
    async run({ event, log }) {
      if (!event) {
        log.warn('Nothing to announce: publish an article to trigger this task');
        return { announced: null };
      }
      const article = await articles().findOne({
        documentId: event.documentId,
        locale: event.locale ?? undefined,
      });
      log(`Announced "${article?.title}"`);
      return { announced: article?.title ?? null };
    },
  });

  // Slow on purpose, so that there is a progress bar and a live log to watch.
  tasks.define({
    name: 'app::reindex',
    description: 'Hand each article to a search index, one at a time',
    params: z.object({
      pauseMs: z.number().int().min(0).default(2000).meta({ title: 'Pause in milliseconds' }),
    }),
    queue: 'search',
    suggests: {
      schedule: { cron: '30 2 * * *' },
      triggers: [{ contentType: 'api::article.article', events: ['publish'], debounceMs: 30_000 }],
    },
    permissions: () => readArticles,
    async preview({ site }) {
      const found = await articles().findMany({ filters: ofSite(site) });
      return {
        items: found.slice(0, 20).map(({ title }) => ({ label: title })),
        total: found.length,
      };
    },
    async run({ params, site, signal, log, progress }) {
      const found = await articles().findMany({ filters: ofSite(site) });
      for (const [index, { title }] of found.entries()) {
        log(`Indexed "${title}"`);
        progress(index + 1, found.length);
        await sleep(params.pauseMs, undefined, { signal });
      }
      return { indexed: found.length };
    },
  });

  tasks.define({
    name: 'app::check-length',
    description: 'Fail if a draft is too short to publish',
    params: z.object({
      minWords: z.number().int().min(1).default(5),
      except: z.array(z.string()).default([]).describe('Titles that may be short'),
    }),
    maxAttempts: 1,
    permissions: () => readArticles,
    async run({ params, site }) {
      const drafts = await articles().findMany({ filters: ofSite(site) });
      for (const { title, body } of drafts) {
        const words = body?.match(/\S+/g)?.length ?? 0;
        if (words < params.minWords && !params.except.includes(title)) {
          throw new Error(`"${title}" has ${words} of the ${params.minWords} words it needs`);
        }
      }
      return { checked: drafts.length };
    },
  });
}
