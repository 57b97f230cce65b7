import type { Core } from '@strapi/strapi';
import { feedController, healthController, metricsController, tickController } from './controllers';

export const outsideControllers: Record<
  string,
  (context: { strapi: Core.Strapi }) => Core.Controller
> = {
  feed: feedController,
  health: healthController,
  metrics: metricsController,
  tick: tickController,
};

/** For API tokens alone, so that no tick in the Public role opens it. A read-only one may `find`. */
function tokenRoute(method: 'GET' | 'POST', path: string, handler: string): Core.RouteInput {
  return { method, path, handler, config: { auth: { strategies: ['content-api-token'] } } };
}

export const outsideRouters: Record<string, { type: Core.RouterType; routes: Core.RouteInput[] }> =
  {
    'content-api': {
      type: 'content-api',
      routes: [
        tokenRoute('GET', '/tick', 'tick.run'),
        tokenRoute('POST', '/tick', 'tick.run'),
        tokenRoute('GET', '/health', 'health.find'),
        tokenRoute('GET', '/metrics', 'metrics.find'),
      ],
    },
    // Feed readers send no token: the secret in the path is the permission.
    feed: {
      type: 'admin',
      routes: [
        { method: 'GET', path: '/feed/:secret', handler: 'feed.read', config: { auth: false } },
      ],
    },
  };
