import type { Core } from '@strapi/strapi';
import type { TaskClass } from '../index';
import { archive } from './archive';
import { expiredDocs } from './expired-docs';
import { regenerate } from './http/regenerate';
import { http } from './http/request';
import { orphans } from './orphans';
import { publishing } from './publishing/classes';

export function coreClasses(strapi: Core.Strapi): TaskClass<unknown>[] {
  return [
    publishing(strapi, 'publish'),
    publishing(strapi, 'unpublish'),
    archive(strapi),
    expiredDocs(strapi),
    orphans(strapi),
    regenerate(strapi),
    http(strapi),
  ];
}
