import type { Core } from '@strapi/strapi';

export function registerMail(_strapi: Core.Strapi): void {}

/** Open SMTP connections would keep the process alive. */
export function closeMail(_strapi: Core.Strapi): void {}
