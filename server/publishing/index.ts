import type { Core } from '@strapi/strapi';

export function registerPublishing(_strapi: Core.Strapi): void {}
