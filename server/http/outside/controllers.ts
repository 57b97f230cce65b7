import type { Core } from '@strapi/strapi';
import { errors } from '@strapi/utils';
import { z } from 'zod';
import { options } from '../../engine/fields';
import { InputError, parseInput } from '../../engine/input-error';
import { toDate } from '../../engine/jobs/job';
import { siteNamed } from '../../runners/site-named';
import * as feedSecret from '../../service/feed-secret';
import { runtimeOf } from '../../service/runtime';
import { renderFeed } from './feed';
import { readHealth } from './health';
import { renderMetrics } from './metrics';
import { tick } from './tick';

type Context = Parameters<Core.ControllerHandler>[0];

const FEED_WAIT_MS = 2000;

const milliseconds = (max: number, usual: number) =>
  z.coerce.number().int().min(0).max(max).default(usual);
const site = z.string().optional();

const feedQuery = options({ site });
const tickQuery = options({ site, waitMs: milliseconds(300_000, 10_000) });
const healthQuery = options({ graceMs: milliseconds(Number.MAX_SAFE_INTEGER, 0) });

/** Pingers and feed readers add parameters of their own, but a misspelling of ours is refused. */
function readQuery<Schema extends z.ZodObject>(schema: Schema, ctx: Context): z.output<Schema> {
  const isOurs = ([name]: [string, unknown]): boolean => /^(site|wait|grace)/i.test(name);
  return parseInput(schema, Object.fromEntries(Object.entries(ctx.query).filter(isOurs))) as never;
}

/** A cached answer would run nothing, and tell of the past. */
function uncached(handle: (ctx: Context) => Promise<void>): Core.ControllerHandler {
  return async (ctx) => {
    ctx.set('Cache-Control', 'no-store');
    await handle(ctx).catch((error) => {
      throw error instanceof InputError ? new errors.ValidationError(error.message) : error;
    });
  };
}

export function tickController({ strapi }: { strapi: Core.Strapi }): Core.Controller {
  return {
    run: uncached(async (ctx) => {
      const query = readQuery(tickQuery, ctx);
      const chosen = await siteNamed(strapi, query.site);
      ctx.body = { data: await tick(runtimeOf(strapi), chosen, query.waitMs) };
    }),
  };
}

export function feedController({ strapi }: { strapi: Core.Strapi }): Core.Controller {
  return {
    read: uncached(async (ctx) => {
      const runtime = runtimeOf(strapi);
      // Strapi logs each request's URL once it is answered.
      ctx.path = ctx.path.replace(/[^/]+\/?$/, '[secret]');
      const { database } = runtime.engine.around;
      if (
        !(await database.run((sql) => feedSecret.matches(sql, ctx.params.secret, ctx.query.site)))
      ) {
        throw new errors.NotFoundError('Not Found');
      }
      const chosen = await siteNamed(strapi, readQuery(feedQuery, ctx).site);
      await tick(runtime, chosen, FEED_WAIT_MS);
      ctx.body = await renderFeed(strapi, chosen);
      ctx.type = 'application/atom+xml; charset=utf-8';
    }),
  };
}

export function healthController({ strapi }: { strapi: Core.Strapi }): Core.Controller {
  return {
    find: uncached(async (ctx) => {
      const { graceMs } = readQuery(healthQuery, ctx);
      const { problems, liveWorkers, lastCheckAt } = await readHealth(runtimeOf(strapi), graceMs);
      const healthy = problems.length === 0;
      ctx.status = healthy ? 200 : 503;
      ctx.body = {
        data: { healthy, problems, workers: liveWorkers, lastCheckAt: toDate(lastCheckAt) },
      };
    }),
  };
}

export function metricsController({ strapi }: { strapi: Core.Strapi }): Core.Controller {
  return {
    find: uncached(async (ctx) => {
      const { type, text } = await renderMetrics(runtimeOf(strapi));
      ctx.body = text;
      ctx.set('Content-Type', type);
    }),
  };
}
