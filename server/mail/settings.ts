import type { ConnectionOptions } from 'node:tls';
import type { SMTPPoolOptions } from 'nodemailer';
import { z } from 'zod';
import { alertSettings } from '../alerts/settings';
import { options } from '../engine/fields';
import { oneAddress } from './addresses';

/** Of the 64 characters that an address may have before its @, the signed tag takes the rest. */
const MAX_MAILBOX_NAME = 18;

const smtp = z.preprocess(
  (given) => (typeof given === 'string' ? { url: given } : given),
  z.custom<SMTPPoolOptions>(
    (given) => ['host', 'service', 'url'].some((key) => Object(given)[key]),
    'Expected nodemailer\'s options with a "host", or a URL such as "smtps://smtp.example.com"',
  ),
);

const mail = options({
  from: oneAddress.optional(),
  smtp: smtp.optional(),
  background: z.boolean().default(false),
}).refine(({ from, smtp: server }) => from || !server, {
  path: ['from'],
  error: 'Mail through "smtp" needs the address that it comes from',
});

const mailbox = options({
  address: z
    .string()
    .trim()
    .regex(
      new RegExp(String.raw`^[\w.-]{1,${MAX_MAILBOX_NAME}}@[^\s@<>,;]+$`),
      `Expected an address such as "replies@example.com", with no "+" and at most ${MAX_MAILBOX_NAME} characters before the @`,
    ),
  protocol: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(['imap', 'pop3']))
    .default('imap'),
  host: z.string().trim().min(1),
  port: z.coerce.number().int().min(1).max(65_535).optional(),
  tls: z
    .union([z.boolean(), z.custom<ConnectionOptions>((given) => given instanceof Object)])
    .default(true),
  user: z.string().min(1).optional(),
  password: z.string().min(1),
  secret: z.string().min(16).optional(),
  asideFolder: z.string().min(1).default('Set aside'),
  maxBytes: z.int().min(1).default(10_000_000),
});

export type MailSettings = z.output<typeof mail>;
export type MailboxSettings = z.output<typeof mailbox>;

export const mailSettings = {
  mail: mail.prefault({}),
  mailbox: mailbox.optional(),
  alerts: alertSettings.optional(),
};
