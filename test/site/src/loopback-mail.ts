import { createTransport } from 'nodemailer';

/** A provider like Strapi's for nodemailer, which can reach a test's own server and no other. */
export function init({ port }, { defaultFrom }) {
  const transport = createTransport({ host: '127.0.0.1', port });
  return { send: (mail) => transport.sendMail({ ...mail, from: mail.from ?? defaultFrom }) };
}
