import type { Core } from '@strapi/strapi';

export const outsideControllers: Record<
  string,
  (context: { strapi: Core.Strapi }) => Core.Controller
> = {};

export const outsideRouters: Record<string, Core.Router> = {};
