import type { Core } from '@strapi/strapi';
import { taskManager } from 'strapi-plugin-task-manager';

/** A few subscribers, and the task that tells them of each article that is published. */
export async function setUpNewsletter(strapi: Core.Strapi): Promise<void> {
  const subscribers = strapi.documents('api::subscriber.subscriber');
  if ((await subscribers.count({})) === 0) {
    for (const name of ['Ann', 'Bob', 'Cy']) {
      await subscribers.create({ data: { name, email: `${name.toLowerCase()}@example.com` } });
    }
  }

  await taskManager(strapi).schedule({
    key: 'newsletter',
    name: 'Mail new articles to subscribers',
    taskClass: 'core::notify',
    params: {
      contentType: 'api::subscriber.subscriber',
      subject: 'New: {{entry.title}}',
      text: 'Hello {{recipient.name}},\n\n{{entry.body}}',
    },
    triggers: [{ contentType: 'api::article.article', events: ['publish'] }],
  });
}
