import type { Core } from '@strapi/strapi';

/** Called once the engine has its database. */
export function watchForAlerts(_strapi: Core.Strapi): void {}
