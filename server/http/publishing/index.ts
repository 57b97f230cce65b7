import type { Core } from '@strapi/strapi';
import { adminRoute } from '../admin-route';

/** These go by the Content Manager's permissions alone, which the controller checks for each entry. */
export function publishingRouter({ strapi }: { strapi: Core.Strapi }): Core.Router {
  const path = '/publishing/:contentType';
  return {
    type: 'admin',
    routes: [
      adminRoute(strapi, ['GET', path, 'publishing.list'], []),
      adminRoute(strapi, ['PUT', path, 'publishing.change'], []),
    ],
  };
}
