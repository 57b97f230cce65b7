import type { Core } from '@strapi/strapi';

export function registerMail(_strapi: Core.Strapi): void {}
