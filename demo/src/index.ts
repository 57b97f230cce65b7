import type { Core } from '@strapi/strapi';
import { seedOnce } from './seed';
import { defineTaskClasses } from './tasks/classes';
import { declareTasks } from './tasks/declared';

export default {
  register({ strapi }: { strapi: Core.Strapi }): void {
    defineTaskClasses(strapi);
  },

  async bootstrap({ strapi }: { strapi: Core.Strapi }): Promise<void> {
    // Strapi's default mail provider would connect to the recipient's mail server.
    strapi.plugin('email').provider = {
      async send({ to, subject }: { to: string; subject: string }): Promise<void> {
        strapi.log.info(`The demo sends no mail. Dropped "${subject}" to ${to}`);
      },
    };
    await seedOnce(strapi);
    await declareTasks(strapi);
  },
};
