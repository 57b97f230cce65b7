import { z } from 'zod';
import { options } from '../engine/fields';

const HOST = /^(?:https?:\/\/)?(\[[\da-f:.]+\]|[\w.-]+)(?::(\d{1,5}))?\/?$/;

/** `host` or `host:port`, spelled as a URL spells it. */
const allowedHost = z
  .string()
  .trim()
  .toLowerCase()
  .transform((text, context) => {
    const [, host, port] = HOST.exec(text) ?? [];
    const hostname = host && URL.parse(`http://${host}`)?.hostname;
    if (hostname) return port ? `${hostname}:${Number(port)}` : hostname;
    context.addIssue('Expected a host, such as "frontend" or "localhost:3000"');
    return z.NEVER;
  });

export const outgoingSettings = {
  http: options({ allow: z.array(allowedHost).default([]) }).prefault({}),
};
