import type { Core } from '@strapi/strapi';

export function registerMaintenance(_strapi: Core.Strapi): void {}
