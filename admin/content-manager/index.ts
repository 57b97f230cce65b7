import type { PluginDefinition } from '@strapi/strapi/admin';

export const extendContentManager: NonNullable<PluginDefinition['bootstrap']> = () => {};
