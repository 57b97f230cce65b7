import type { Core } from '@strapi/strapi';

export const filesControllers: Record<
  string,
  (context: { strapi: Core.Strapi }) => Core.Controller
> = {};

export const filesRouters: Record<string, Core.Router> = {};
