import type { Core } from '@strapi/strapi';
import { setUpNewsletter } from './mail/newsletter';
import { seedOnce } from './seed';
import { defineTaskClasses } from './tasks/classes';
import { declareTasks } from './tasks/declared';

export default {
  register({ strapi }: { strapi: Core.Strapi }): void {
    defineTaskClasses(strapi);
  },

  async bootstrap({ strapi }: { strapi: Core.Strapi }): Promise<void> {
    await seedOnce(strapi);
    await declareTasks(strapi);
    if (process.env.MAIL_CATCHER_PORT) await setUpNewsletter(strapi);
  },
};
