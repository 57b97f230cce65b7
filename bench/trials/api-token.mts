import type { Core } from '@strapi/strapi';

export async function fullAccessToken(strapi: Core.Strapi): Promise<string> {
  const token = { name: 'bench', type: 'full-access', lifespan: null };
  return (await strapi.service('admin::api-token').create(token)).accessKey;
}
