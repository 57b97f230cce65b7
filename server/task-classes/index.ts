import type { Core } from '@strapi/strapi';
import type { TaskClass } from '../index';
import { publish, unpublish } from './publishing';

export function coreClasses(strapi: Core.Strapi): TaskClass<unknown>[] {
  return [publish(strapi), unpublish(strapi)];
}
