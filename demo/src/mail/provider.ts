import { createTransport, type SendMailOptions } from 'nodemailer';

/** Reaches the demo's own catcher alone. Strapi's default would connect to the recipient's server. */
export function init({ port }: { port?: number }, { defaultFrom }: { defaultFrom: string }) {
  return {
    async send(mail: SendMailOptions): Promise<unknown> {
      if (!port) return void strapi.log.info(`No mail catcher runs. Dropped "${mail.subject}"`);
      const catcher = createTransport({ host: '127.0.0.1', port });
      return catcher.sendMail({ ...mail, from: mail.from ?? defaultFrom });
    },
  };
}
