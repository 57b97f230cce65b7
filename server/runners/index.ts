import type { Core } from '@strapi/strapi';

export function registerRunners(_strapi: Core.Strapi): void {}
