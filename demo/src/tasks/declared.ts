import type { Core } from '@strapi/strapi';
import { taskManager } from 'strapi-plugin-task-manager';

/** Tasks that the code owns. Declaring them again at every boot changes nothing. */
export async function declareTasks(strapi: Core.Strapi): Promise<void> {
  await taskManager(strapi).schedule({
    key: 'announce-articles',
    name: 'Announce new articles',
    taskClass: 'app::announce',
    triggers: [{ contentType: 'api::article.article', events: ['publish'] }],
  });
}
