import type { Core } from '@strapi/strapi';
import { publishingController } from './controller';

export const publishingControllers: Record<
  string,
  (context: { strapi: Core.Strapi }) => Core.Controller
> = { publishing: publishingController };

// These go by the Content Manager's permissions alone, which the controller checks for each entry.
const route = (method: 'GET' | 'PUT', handler: string): Core.RouteInput => ({
  method,
  path: '/publishing/:contentType',
  handler,
  config: { policies: ['admin::isAuthenticatedAdmin'] },
});

export const publishingRouters: Record<string, Core.Router> = {
  publishing: {
    type: 'admin',
    routes: [route('GET', 'publishing.list'), route('PUT', 'publishing.change')],
  } as Core.Router,
};
