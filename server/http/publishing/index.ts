import type { Core } from '@strapi/strapi';

export const publishingControllers: Record<
  string,
  (context: { strapi: Core.Strapi }) => Core.Controller
> = {};

export const publishingRouters: Record<string, Core.Router> = {};
